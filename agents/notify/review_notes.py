"""The weekly review as a message."""

from django.utils.http import urlencode

from agentlog.models import Chain
from agents.notify.message import Button, Note, address_of
from agents.notify.subjects import Subject
from training.dates import WEEK


def review(subject: Subject) -> Note | None:
    athlete, entry, sentences = subject.athlete, subject.entry, subject.reasons
    if not athlete.review_message or athlete.day_at(subject.now) >= entry.about + WEEK:
        return None
    # A notification or a text has room for how it went, and what comes next.
    is_short = subject.surface in ("push", "sms")
    text = " ".join([sentences[0], sentences[-1]] if is_short else sentences)
    button = Button("See the week", f"{address_of('review')}?day={entry.about}")
    # The athlete's mailbox then witnesses how the log stood, outside this site.
    head = urlencode({"hash": Chain.objects.get(pk=athlete.chain_id).head})
    lead, _, headline = entry.summary.rstrip(".").partition(": ")
    return Note(
        f"{headline[0].upper()}{headline[1:]}",
        button.url,
        lead,
        (text,),
        (button,),
        paragraphs=_in_paragraphs(sentences),
        footnote=Button("Check that your log is unchanged", f"{address_of('find_hash')}?{head}"),
    )


def _in_paragraphs(sentences: tuple[str, ...]) -> tuple[str, ...]:
    """The last is about the week ahead, and stands alone."""
    *past, ahead = sentences
    half = (len(past) + 1) // 2 if len(past) > 3 else len(past)
    return tuple(filter(None, [" ".join(past[:half]), " ".join(past[half:]), ahead]))
