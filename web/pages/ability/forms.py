"""Choosing the two periods whose curves are compared."""

import datetime as dt
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from training.bests import RECENT_DAYS
from training.dates import DAY, WEEK, with_year
from web.forms.rendering import DayField

# Whole weeks, so that both periods hold the same days of the week.
YEAR = 52 * WEEK
LATELY = {
    "6w": ("Last 6 weeks", 6 * WEEK),
    "90d": (f"Last {RECENT_DAYS} days", RECENT_DAYS * DAY),
    "12m": ("Last 12 months", 365 * DAY),
}
EARLIER = {"before": "The period before", "year": "A year earlier"}
OTHERS = {"all": "All time", "dates": "Choose dates"}
DATES = {"period": ("first", "last"), "against": ("against_first", "against_last")}
DEFAULTS = {"period": "90d", "against": "all"}


class Period(NamedTuple):
    name: str
    first: dt.date
    last: dt.date


class PeriodsForm(forms.Form):
    period = forms.ChoiceField(
        label="Show", choices={key: name for key, (name, _) in LATELY.items()} | OTHERS
    )
    first = DayField(label="From", required=False)
    last = DayField(label="To", required=False)
    against = forms.ChoiceField(label="Against", choices=EARLIER | OTHERS)
    against_first = DayField(label="Against, from", required=False)
    against_last = DayField(label="Against, to", required=False)

    def __init__(self, query: QueryDict) -> None:
        data: dict[str, Any] = DEFAULTS | query.dict()
        # Dates that are hidden behind a preset must not raise errors that nobody can see.
        unused = [name for key, names in DATES.items() if data[key] != "dates" for name in names]
        super().__init__({key: value for key, value in data.items() if key not in unused})

    def clean(self) -> None:
        data = self.cleaned_data
        for key, (first, last) in DATES.items():
            if data.get(key) != "dates":
                continue
            for name in (first, last):
                if name in data and not data[name]:
                    self.add_error(name, "Enter a date.")
            if data.get(first) and data.get(last) and data[last] < data[first]:
                self.add_error(last, "The last day cannot be before the first.")
        if data.get("period") == "all" and data.get("against") in EARLIER:
            self.add_error("against", "Nothing comes before all time. Choose dates instead.")

    def periods(self, today: dt.date) -> tuple[Period, Period]:
        """Of a valid form."""
        shown, against = self._period("period", today), self.cleaned_data["against"]
        if against not in EARLIER:
            return shown, self._period("against", today)
        back = YEAR if against == "year" else shown.last - shown.first + DAY
        return shown, Period(EARLIER[against], shown.first - back, shown.last - back)

    def _period(self, field: str, today: dt.date) -> Period:
        key = self.cleaned_data[field]
        if key == "dates":
            first, last = (self.cleaned_data[name] for name in DATES[field])
            return Period(f"{with_year(first)} to {with_year(last)}", first, last)
        if key == "all":
            return Period(OTHERS[key], dt.date.min, dt.date.max)
        name, length = LATELY[key]
        return Period(name, today - length + DAY, today)
