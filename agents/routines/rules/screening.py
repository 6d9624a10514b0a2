"""Whether a search result is the routine that was wished for, judged by its words alone."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from agents.routines.rules import vocabulary as words
from agents.routines.rules.wishes import Wish
from training.sports import get_sport

LONGEST_TITLE, LONGEST_TEXT, LONGEST_LINK = 120, 3000, 500
# A public name, with no user or port. Browsers read a backslash as a slash, so there is none.
LINK = re.compile(
    r"https://(?P<site>(?:[a-z0-9-]+\.)+(?!(?:local|localhost|internal|lan|home|arpa)\b)[a-z]{2,})"
    r"(?:[/?#][\w\-.~:/?#@!$&()*+,;=%]*)?",
    re.ASCII | re.IGNORECASE,
)

Fit = Literal["good", "unclear", "bad"]
Objection = tuple[Fit, str]


@dataclass(frozen=True)
class Candidate:
    title: str
    # Both blank unless the link is safe to show.
    url: str
    site: str
    fit: Fit
    # In our own words, never the page's.
    reason: str = ""
    minutes: int | None = None


@dataclass(frozen=True)
class Passage:
    whole: str
    # Without its asides.
    affirmed: str

    @classmethod
    def of(cls, text: str) -> "Passage":
        whole = _one_line(re.sub(r"(?<=\w)[-‐‑–](?=[^\W\d])", " ", text)).lower()
        return cls(whole, words.ASIDE.sub(";", whole))

    def says(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(self.affirmed))


def screen(wish: Wish, title: str, url: str, content: str) -> Candidate:
    title = _one_line(title[:LONGEST_TEXT])
    shown = title if len(title) <= LONGEST_TITLE else f"{title[: LONGEST_TITLE - 1]}…"
    if not (link := LINK.fullmatch(url) if len(url) <= LONGEST_LINK else None):
        return Candidate(shown, "", "", "bad", "its link is not a plain https address")
    site = link["site"].lower().removeprefix("www.")
    heading, page = Passage.of(title), Passage.of(f"{title}. {content[:LONGEST_TEXT]}")
    lengths = _lengths(heading) or _lengths(page)
    objections = [
        *_type(wish, heading, page),
        *_duration(wish, lengths),
        *_intensity(heading, page),
        *_setting(wish, heading, page),
        *(_demands(wish, page) if wish.sport == "mobility" else ()),
    ]
    if objections:
        fit, reason = min(objections, key=lambda objection: objection[0] != "bad")
        return Candidate(shown, url, site, fit, reason)
    return Candidate(shown, url, site, "good", minutes=max(lengths))


def _type(wish: Wish, heading: Passage, page: Passage) -> Iterator[Objection]:
    named = {sport for sport, pattern in words.SPORTS.items() if heading.says(pattern)}
    # "Yoga for your ride" is yoga.
    named = {"mobility"} & named or named
    if words.NOT_A_ROUTINE.search(heading.whole):
        yield "bad", "it is not a routine to follow"
    elif not page.says(words.SPORTS[wish.sport]) or (named and wish.sport not in named):
        yield "bad", "it is not the right kind of session"
    elif named != {wish.sport}:
        yield "unclear", "its title does not say what kind of session it is"


def _duration(wish: Wish, lengths: set[int]) -> Iterator[Objection]:
    if not lengths:
        yield "unclear", "it does not say how long it takes"
    elif min(lengths) > wish.minutes:
        yield "bad", "it is too long"
    elif max(lengths) < wish.shortest:
        yield "bad", "it is too short"
    elif min(lengths) < wish.shortest or max(lengths) > wish.minutes:
        yield "unclear", "it gives more than one length"


def _intensity(heading: Passage, page: Passage) -> Iterator[Objection]:
    is_easy = page.says(words.EASY)
    if heading.says(words.HARD) or (page.says(words.HARD) and not is_easy):
        yield "bad", "it is too hard"
    elif page.says(words.HARD):
        yield "unclear", "it speaks of both easy and hard work"
    elif not is_easy:
        yield "unclear", "it does not say that it is easy"


def _setting(wish: Wish, heading: Passage, page: Passage) -> Iterator[Objection]:
    if wish.place == "outdoors":
        elsewhere = heading.says(words.INDOORS)
    else:
        rides_out = get_sport(wish.sport).on == "wheels" and heading.says(words.OUTDOORS)
        elsewhere = rides_out or (wish.place != "gym" and heading.says(words.GYM))
    if elsewhere:
        yield "bad", "it is meant for another place"


def _demands(wish: Wish, page: Passage) -> Iterator[Objection]:
    if any(page.says(words.EQUIPMENT[key]) for key in words.EQUIPMENT.keys() - {*wish.equipment}):
        yield "bad", "it needs equipment that you do not have there"
    for demand in sorted(wish.ruled_out):
        if page.says(words.SHOWS[demand]):
            yield "bad", "it has moves that your place or needs rule out"
        elif not _promises(page, words.SPARES[demand]):
            yield "unclear", "it does not say that it suits your place and needs"


def _promises(page: Passage, pattern: re.Pattern[str]) -> bool:
    """A promise may itself be a denial, like "no kneeling", but may not be denied."""
    denials = (match[0] for match in pattern.finditer(page.whole))
    return page.says(pattern) or any(each.startswith("no ") for each in denials)


def _lengths(passage: Passage) -> set[int]:
    lengths = set()
    for match in words.LENGTH.finditer(passage.whole):
        lengths.add(round(60 * float(match["hours"] or 0)) + int(match["minutes"] or 0))
        if match["least"]:
            lengths.add(int(match["least"]))
    return lengths


def _one_line(text: str) -> str:
    """Without controls, which include the marks that reverse the direction of what follows."""
    visible = (" " if unicodedata.category(each).startswith("C") else each for each in text)
    return " ".join("".join(visible).split())
