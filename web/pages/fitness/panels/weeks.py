"""Weekly load, stacked by sport."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from training.dates import WEEK
from training.sports import get_sport
from training.weeks import Week
from web.pages.fitness.panels.time_axis import time_axis

# More colours than this cannot be told apart.
NAMED_SPORTS = 4
TABLE_WEEKS = 12
REST = "Other"


def panel(weeks: Sequence[Week]) -> dict[str, Any] | None:
    sports = _main_sports(weeks)
    stacks = {get_sport(s).label: [round(week.by_sport[s]) for week in weeks] for s in sports}
    rest = [round(week.load - sum(week.by_sport[s] for s in sports)) for week in weeks]
    if any(rest):
        stacks[REST] = rest
    if not stacks:
        return None
    rows = [
        (weeks[n], {name: loads[n] for name, loads in stacks.items() if loads[n]})
        for n in range(len(weeks))[: -TABLE_WEEKS - 1 : -1]
    ]
    totals = [round(week.load) for week in weeks]
    axis = time_axis([week.monday for week in weeks], WEEK)
    data = {**axis, "totals": totals, "stacks": list(stacks.items())}
    return {"names": list(stacks), "rows": rows, "this_week": weeks[-1], "data": data}


def _main_sports(weeks: Sequence[Week]) -> list[str]:
    totals: Counter[str] = Counter()
    for week in weeks:
        totals.update(week.by_sport)
    del totals["other"]
    return [sport for sport, _ in totals.most_common(NAMED_SPORTS)]
