"""Which steps warm up, work, recover and cool down, where their author did not say."""

import re
from collections.abc import Sequence
from typing import Literal

from training.library.steps import Role, Step
from training.sports import get_sport

# What a heading says of the steps below it.
Section = Literal["warmup", "main", "cooldown", ""]

WARMUP = re.compile(r"\W*(warm(ing)?[ -]?up|wu)\b", re.IGNORECASE)
COOLDOWN = re.compile(r"\W*((cool(ing)?|warm)[ -]?down|cd)\b", re.IGNORECASE)
MAIN = re.compile(r"\W*(main|(work ?)?sets?|intervals?|block)\b", re.IGNORECASE)
RECOVERY = re.compile(r"\W*(recover\w*|rest|off)\b", re.IGNORECASE)
# Any longer, and easy going is the workout itself.
LONGEST_EASY_S = 20 * 60
# Any longer, and a hard effort is no part of a warm-up, whatever heading it is under.
LONGEST_PRIMER_S = 5 * 60


def section_named(words: str) -> Section:
    if WARMUP.match(words):
        return "warmup"
    return "cooldown" if COOLDOWN.match(words) else "main" if MAIN.match(words) else ""


def roles_of(steps: Sequence[Step], sections: Sequence[Section], sport: str) -> list[Role]:
    """From each step's cue, its heading, and its effort beside the others'."""
    if get_sport(sport).in_gym:
        return [each if each == "warmup" or each == "cooldown" else "work" for each in sections]
    easy_top = get_sport(sport).zone_tops[1]
    parts = [_part(step, section, easy_top) for step, section in zip(steps, sections, strict=True)]
    hardest = max(step.middle for step in steps)
    ends: dict[Section, range] = {
        "warmup": range(len(steps)),
        "cooldown": range(len(steps))[::-1],
    }
    for end, places in ends.items():
        if end in parts:
            continue
        spent = 0
        for place in places:
            step = steps[place]
            spent += step.seconds
            is_easy = min(step.start, step.end) <= easy_top and step.middle < hardest
            # An easy step that comes again is a recovery of the set.
            is_in_set = place != places[0] and sum(_is_like(step, each) for each in steps) > 1
            if parts[place] or not is_easy or is_in_set or spent > LONGEST_EASY_S:
                break
            parts[place] = end

    main = [place for place, part in enumerate(parts) if part in ("main", "")]
    resting = _recoveries([steps[place] for place in main], easy_top)
    roles: dict[int, Role] = {place: "recovery" for n, place in enumerate(main) if n in resting}
    return [
        part if part == "warmup" or part == "cooldown" else roles.get(place, "work")
        for place, part in enumerate(parts)
    ]


def _part(step: Step, section: Section, easy_top: float) -> Section:
    if (named := section_named(step.label)) in ("warmup", "cooldown"):
        return named
    is_work = step.seconds > LONGEST_PRIMER_S and min(step.start, step.end) > easy_top
    return "main" if is_work else section


def _is_like(one: Step, other: Step) -> bool:
    return (one.seconds, one.start, one.end) == (other.seconds, other.start, other.end)


def _recoveries(steps: Sequence[Step], easy_top: float) -> set[int]:
    found: set[int] = set()
    for place, step in enumerate(steps):
        if step.middle > easy_top or step.seconds > LONGEST_EASY_S:
            continue
        harder = [n for n, other in enumerate(steps) if other.middle > step.middle]
        is_between = bool(harder) and harder[0] < place < harder[-1]
        follows_work = place - 1 in harder or (place - 1 in found and place + 1 in harder)
        is_as_before = any(_is_like(steps[n], step) for n in found)
        is_called_so = bool(harder and RECOVERY.match(step.label)) or not step.high
        if is_called_so or (follows_work and (is_between or is_as_before)):
            found.add(place)
    return found
