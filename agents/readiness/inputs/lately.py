"""What the last two weeks mean for the days ahead, read once for the steps that change them."""

import datetime as dt

from agents.readiness.inputs.comebacks import Comebacks
from agents.readiness.inputs.recoveries import LOOK_BACK, Recoveries
from athletes.models import Athlete


class Lately:
    def __init__(self, athlete: Athlete, today: dt.date) -> None:
        self.athlete, self.today = athlete, today
        self.recoveries = Recoveries(athlete, today, today)
        self.comebacks = Comebacks(athlete, self.recoveries.trained_on, today - LOOK_BACK)

    @property
    def away_since(self) -> dt.date | None:
        """The first day of a silence, unless the athlete has said that they are training."""
        since = self.comebacks.silent_since(self.today)
        is_unsynced = since and self.comebacks.is_unsynced(since, self.today)
        return None if is_unsynced else since
