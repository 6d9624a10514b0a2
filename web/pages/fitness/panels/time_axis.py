"""A chart's dates, as `dates` in chart.js takes them."""

import datetime as dt
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from training.dates import DAY


def time_axis(dates: Sequence[dt.date], step: dt.timedelta = DAY) -> dict[str, Any]:
    """The first date and, by position, each that does not follow the one before it."""
    pairs = enumerate(pairwise(dates), 1)
    jumps = {place: date for place, (before, date) in pairs if date - before != step}
    return {"from": dates[0], **({"jumps": jumps} if jumps else {})}
