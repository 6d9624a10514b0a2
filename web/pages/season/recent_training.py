"""Three questions for each sport of which the last month holds no record."""

import datetime as dt
from collections.abc import Collection
from typing import Any

from django import forms

from agents.planning.rules.season.recent import MONTH
from athletes.models import Athlete
from training import plan
from training.metrics.workouts import MAX_MINUTES
from training.sports import ENDURANCE
from web.forms.durations import MinutesField

ANSWERS = ("weekly_minutes", "sessions", "longest")
MOST_HOURS, MOST_SESSIONS = 40, 21


def unrecorded_sports(athlete: Athlete, today: dt.date) -> list[str]:
    timed = athlete.activities.filter(date__range=(today - MONTH, today), moving_s__gt=0)
    recorded = set(timed.values_list("sport", flat=True))
    return [sport for sport in ENDURANCE if sport not in recorded]


class RecentTrainingForm(forms.Form):
    def __init__(
        self, data: Any, athlete: Athlete, today: dt.date, chosen: Collection[str] = ()
    ) -> None:
        """A page that chooses the sports passes them, and has the questions for every sport."""
        super().__init__(data)
        settings, self.today = plan.settings_of(athlete), today
        self.planned = settings.sports if chosen else plan.preferences_of(athlete).sports
        self.chosen = chosen or self.planned
        self.sports = [s for s in unrecorded_sports(athlete, today) if chosen or s in self.planned]
        self.is_stale = today - (settings.recent_training_on or today) > MONTH
        said = settings.recent_training
        self.said = {sport: said[sport] for sport in self.sports if sport in said}
        for sport in self.sports:
            self._ask(sport, self.said.get(sport, {}))

    def _ask(self, sport: str, said: dict[str, int]) -> None:
        self.fields[f"{sport}_weekly_minutes"] = forms.FloatField(
            label="Hours a week",
            min_value=0,
            max_value=MOST_HOURS,
            required=False,
            initial=f"{said['weekly_minutes'] / 60:.4g}" if said else None,
        )
        self.fields[f"{sport}_sessions"] = forms.IntegerField(
            label="Sessions a week",
            min_value=0,
            max_value=MOST_SESSIONS,
            required=False,
            initial=said.get("sessions"),
        )
        self.fields[f"{sport}_longest"] = MinutesField(
            label="Longest, in minutes",
            min_value=0,
            max_value=MAX_MINUTES,
            required=False,
            initial=said.get("longest"),
        )

    def by_sport(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(sport, [self[f"{sport}_{name}"] for name in ANSWERS]) for sport in self.sports]

    def clean(self) -> None:
        self.answers = {}
        for sport in self.sports:
            names = [f"{sport}_{name}" for name in ANSWERS]
            hours, sessions, longest = map(self.cleaned_data.get, names)
            if sport not in self.chosen:
                # The page hides these, so nobody could see or mend an error in one.
                for name in names:
                    self.errors.pop(name, None)
            elif self.errors.keys() & names or (hours, sessions, longest) == (None, None, None):
                continue
            elif hours is None or (hours and not (sessions and longest)):
                missing = next(name for name in names if not self.cleaned_data[name])
                self.add_error(missing, "Answer all three, or none.")
            else:
                given = (round(60 * hours), sessions or 0, longest or 0)
                self.answers[sport] = dict(zip(ANSWERS, given, strict=True))

    def settings_values(self) -> dict[str, Any]:
        """Nothing if the answers stand. Old ones that are given again count from today."""
        if self.answers == self.said and not (self.is_stale and self.answers):
            return {}
        on = self.today if self.answers else None
        return {"recent_training": self.answers, "recent_training_on": on}
