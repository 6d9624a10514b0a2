"""Which nights probably fell in the luteal phase of the menstrual cycle."""

import datetime as dt
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

LUTEAL_DAYS = 13
USUAL_CYCLE_DAYS = 28
# A shorter gap is one period ticked twice. A longer one probably hides a period not ticked.
SHORTEST_CYCLE_DAYS, LONGEST_CYCLE_DAYS = 18, 40
# After that, a late period and one that was not ticked cannot be told apart.
LATEST_DAYS = 5


def luteal_nights(starts: Sequence[dt.date], day: dt.date) -> set[int]:
    """In days ago: those before each period, and before the next one is due."""
    if not starts:
        return set()
    began: list[int] = []
    for ago in ((day - start).days for start in starts):
        if not began or began[-1] - ago >= SHORTEST_CYCLE_DAYS:
            began.append(ago)

    nights = {ago + before for ago in began for before in range(1, LUTEAL_DAYS + 1)}
    lengths = [
        first - then for first, then in pairwise(began) if first - then <= LONGEST_CYCLE_DAYS
    ]
    due = began[-1] - round(fmean(lengths or [USUAL_CYCLE_DAYS]))
    return nights | set(range(max(due - LATEST_DAYS, 0), due + LUTEAL_DAYS + 1))
