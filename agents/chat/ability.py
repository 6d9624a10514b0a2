"""What the athlete can do, in sentences that a model's answer can be checked against."""

import datetime as dt
from collections.abc import Iterator

from agents.ability import predictions
from agents.ability.estimates import estimates_of
from agents.ability.estimates_document import ESTIMATES
from agents.ability.estimates_entries import describe_effort
from agents.ability.levels import levels_of
from agents.phrases import day_name
from athletes import thresholds
from athletes.models import Athlete, Measure
from training.metrics.races import clock
from training.metrics.workouts import KINDS

# No heart rate is among them, so none is health data.
NAMES = {
    "ftp": "FTP",
    "critical_power": "critical power",
    "w_prime": "W′",
    "threshold_pace": "threshold pace",
    "swim_pace": "swim pace",
}
NO_ESTIMATE = "No threshold can be estimated yet. It takes a race, a test or a few all-out efforts."


def lines(athlete: Athlete, today: dt.date) -> Iterator[str]:
    yield from list(_estimates(athlete, today)) or [NO_ESTIMATE]
    yield from _race_times(athlete, today)
    for sport, own in levels_of(athlete).items():
        for kind, level in own.items():
            yield f"Your {sport} level in {KINDS[kind].label} is {level:g}."


def _estimates(athlete: Athlete, today: dt.date) -> Iterator[str]:
    found, history = estimates_of(athlete, today), thresholds.History(athlete)
    for key, (sport, name) in ESTIMATES.items():
        if held := history.on(today, sport).get(name):
            yield f"Your {NAMES[key]} is set to {_figure(athlete, name, held)}."
        if each := found.get(sport, {}).get(name):
            value, low, high = (
                _figure(athlete, name, x) for x in (each.value, each.low, each.high)
            )
            yield f"Your estimated {NAMES[key]} is {value}, most likely between {low} and {high}."
            for effort in each.efforts if name in Measure.values else ():
                did = describe_effort(athlete, name, effort)
                yield f"It rests on {did} on {day_name(effort.date)}."
        elif held:
            yield "Your training gives no estimate of it yet."


def _figure(athlete: Athlete, name: str, value: float) -> str:
    if name == "w_prime":
        return f"{value / 1000:.1f} kJ"
    measure = Measure.FTP if name == "critical_power" else name
    return thresholds.describe(measure, round(value), athlete)


def _race_times(athlete: Athlete, today: dt.date) -> Iterator[str]:
    if not (times := predictions.race_times(athlete, today)):
        yield f"Running times: {predictions.NO_EVIDENCE}"
        return
    for event, each in times.events.items():
        likely = f"most likely between {clock(each.low)} and {clock(each.high)}"
        yield f"Your predicted {event.replace('_', ' ')} time is {clock(each.seconds)}, {likely}."
    yield times.because
