"""A trainer app shows messages at any moment, but a step has one cue."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from training.library.written import Draft

# In seconds or metres. A later message tends to speak of the step to come.
LATEST = 30


class Message(NamedTuple):
    # From the workout's start, in the unit of its steps.
    at: float
    words: str


def with_cues(
    drafts: Sequence[Draft], messages: Sequence[Message], notes: list[str]
) -> list[Draft]:
    """Each step takes the message that opens it."""
    starts = [0, *accumulate(draft.seconds or draft.metres for draft in drafts)]
    opening: dict[int, Message] = {}
    left_out = 0
    for message in sorted(messages, key=lambda each: each.at):
        place = bisect_right(starts, message.at) - 1
        first = opening.get(place)
        if first and first.at == message.at:
            # The lines of one message come apart.
            opening[place] = first._replace(words=f"{first.words[:200]} {message.words}")
        elif not first and 0 <= place < len(drafts) and message.at - starts[place] <= LATEST:
            opening[place] = message
        else:
            left_out += 1
    if left_out:
        notes.append(f"A step keeps only the message that opens it. Left out {left_out} more.")
    return [
        replace(draft, cue=draft.cue or opening[place].words) if place in opening else draft
        for place, draft in enumerate(drafts)
    ]
