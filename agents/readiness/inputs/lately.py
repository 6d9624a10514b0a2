"""What the last two weeks mean for the days ahead, read once for the steps that change them."""

import datetime as dt
from functools import cached_property

from agents.readiness.inputs.comebacks import Comebacks
from agents.readiness.inputs.recoveries import LOOK_BACK, Recoveries
from athletes.models import Athlete


class Lately:
    def __init__(self, athlete: Athlete, today: dt.date) -> None:
        self.athlete, self.today = athlete, today
        self.recoveries = Recoveries(athlete, today, today)
        self.comebacks = Comebacks(athlete, self.recoveries.trained_on, today - LOOK_BACK)

    @cached_property
    def silent_since(self) -> dt.date | None:
        """Rest after a race is no silence."""
        since = self.comebacks.silent_since(self.today)
        return None if since and self.recoveries.holding(self.today) else since

    @property
    def away_since(self) -> dt.date | None:
        """The first day of a silence, unless the athlete has said that they are training."""
        since = self.silent_since
        return None if since and self.comebacks.is_unsynced(since, self.today) else since
