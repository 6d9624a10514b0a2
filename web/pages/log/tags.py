"""The labels at the head of an entry."""

from functools import lru_cache

from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from agentlog.reading import Reading
from web.pages.answers.cards import Card


def tags_of(
    entry: Reading, card: Card | None, coach: str | None, verdict_before: str | None = None
) -> SafeString:
    tags = [(f"tag {entry.outcome.get('verdict', '')}", entry.label)]
    if entry.content.mark:
        tags.append(("status", str(capfirst(entry.content.mark))))
    if verdict_before:
        tags.append(("status flipped", f"Was {verdict_before}"))
    if coach:
        is_theirs = entry.actor and entry.actor.role == "coach"
        tags.append(("status", f"{'By' if is_theirs else 'About'} {coach}"))
    if card:
        tags.append(("status waiting" if card.is_proposal else "status", card.status))
    return _drawn(tuple(tags))


@lru_cache(maxsize=256)
def _drawn(tags: tuple[tuple[str, str], ...]) -> SafeString:
    return format_html_join("\n", '<span class="{}">{}</span>', tags)
