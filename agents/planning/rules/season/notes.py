"""What the athlete should be told about a season, in their own terms."""

import datetime as dt
from collections.abc import Iterator

from agents.phrases import signed
from agents.planning.rules.season.draft import ordinary_week
from agents.planning.rules.season.effort import FIRM
from agents.planning.rules.season.inputs import PlanInputs, Target
from agents.planning.rules.season.ledger import Ledger
from agents.planning.rules.season.outline import Outline
from agents.planning.rules.season.promise import end_of_loading, promised_fitness, short_on
from agents.planning.rules.season.roles import SHORTEST_HARD
from agents.planning.rules.season.taper import Taper
from training.dates import DAY, WEEK, day_and_month, span, week_from
from training.metrics.workouts import length

# What a month of training can add to FTP or speed, for a newcomer and for a very fit athlete.
MONTHLY_GAIN_UNTRAINED = 0.03
MONTHLY_GAIN_TRAINED = 0.008
TRAINED_FITNESS = 100
# Gains slow down: no season adds more than this many months' worth.
MONTHS_OF_GAIN = 7


def notes(ledger: Ledger, outline: Outline) -> tuple[str, ...]:
    inputs = ledger.inputs
    found = list(_about_hours(ledger, outline))
    for target in inputs.targets:
        if target.date >= inputs.first_day:
            found += _about_reach(ledger, target)
            found += _about_the_day(ledger, target, target in outline.peaks)
            if target in outline.peaks:
                found += _about_the_taper(ledger, outline, target)
    return tuple(found)


def _about_hours(ledger: Ledger, outline: Outline) -> Iterator[str]:
    inputs = ledger.inputs
    end = end_of_loading(inputs, outline)
    if end - inputs.first_day < WEEK:
        return
    end = short_on(ledger, outline) or end
    reached, by = ledger.morning(end).fitness, day_and_month(end)
    week = ordinary_week(inputs, FIRM, inputs.fitness)
    held = sum(workout.load for workout in week) / 7
    promised = promised_fitness(inputs, outline, end)
    is_falling = reached < inputs.fitness - 0.5
    falls_short = promised is not None and reached < promised
    if falls_short and held >= inputs.fitness and _is_interrupted(inputs, end):
        yield (
            f"With your time off and restrictions, fitness will be about {reached:.0f} by "
            f"{by}. The plan does not try to make that time up."
        )
    elif held < inputs.fitness or (is_falling and promised is not None):
        course = f"falls to about {reached:.0f} by {by}" if is_falling else "will slip"
        yield (
            f"{_hours(inputs)} a week, on the days you have, cannot hold your fitness of "
            f"{inputs.fitness:.0f}: it {course}. More time, or more days, would keep it up."
        )
    elif falls_short:
        yield (
            f"Your fitness only reaches about {reached:.0f} by {by}. {_hours(inputs)} a "
            f"week could bring {promised:.0f}, but not in these sports on these days "
            "while the plan keeps a rest day and lets training grow at a safe rate."
        )


def _is_interrupted(inputs: PlanInputs, end: dt.date) -> bool:
    time, liked = inputs.availability, inputs.preferences
    return any(
        time.minutes(day) < time.weekly_minutes[day.weekday()]
        or not liked.allows(liked.main_sport, day)
        for day in span(inputs.first_day, end)
    )


def _about_reach(ledger: Ledger, target: Target) -> Iterator[str]:
    inputs = ledger.inputs
    fitness = ledger.morning(target.date).fitness
    allowance = f"{_hours(inputs)} a week and {_time_left(inputs, target)}"
    if target.fitness and fitness < target.fitness - 0.5:
        yield (
            f"A fitness of {target.fitness:.0f} for {_name(target)} is out of reach: with "
            f"{allowance}, the plan gets you to about {fitness:.0f}."
        )
    if target.gain and target.gain > (likely := _likely_gain(inputs, target, fitness)):
        yield (
            f"Improving by {target.gain:.0%} for {_name(target)} is out of reach: with "
            f"{allowance}, about {likely:.0%} is realistic."
        )
    longest = max(inputs.availability.weekly_minutes)
    if target.minutes and target.minutes > max(2 * longest, 90):
        yield (
            f"You expect {_name(target)} to take {length(target.minutes)}, and your longest day "
            f"has {length(longest)}. The plan cannot prepare you for the distance without some "
            "longer days."
        )


def _about_the_day(ledger: Ledger, target: Target, is_peak: bool) -> Iterator[str]:
    inputs = ledger.inputs
    form = ledger.morning(target.date).form
    if is_peak and form <= 0:
        yield (
            f"Your form cannot be positive on the morning of {_name(target)}: it will be about "
            f"{signed(form)}. There is too little time to shed that fatigue, even with your "
            "training cut by 60%."
        )
    after = ledger.morning(target.date + DAY).form
    if after < inputs.policy.form_threshold:
        yield (
            f"Your form will be about {signed(after)} after {_name(target)}, below your limit of "
            f"{signed(inputs.policy.form_threshold)}. The plan has you rest until it is back."
        )
    test = ledger.planned.get(target.date)
    if test and test.library_workout and test.minutes < (needs := test.library_workout.min_minutes):
        yield f"The test for {_name(target)} needs {needs} min, and that day has {test.minutes}."
    if not inputs.availability.minutes(target.date):
        yield f"You have no free time on the day of {_name(target)}. It is planned all the same."
    if not inputs.preferences.allows(target.sport, target.date):
        yield f"You have ruled out {target.sport} on the day of {_name(target)}."


def _about_the_taper(ledger: Ledger, outline: Outline, peak: Target) -> Iterator[str]:
    inputs, race = ledger.inputs, peak.date
    first = max(outline.taper_start(peak), inputs.first_day)
    if missed := next(Taper(ledger, outline, first, race, usual_minutes=0).missed(), None):
        day, tapered, loaded = missed
        yield (
            f"The taper for {_name(peak)} aims to cut each week by 41–60%, which your days and "
            f"sessions do not quite allow: the seven days from {day_and_month(day)} have "
            f"{length(tapered)}, against {length(loaded)} in your last loading week."
        )
    week = week_from(race - WEEK)
    has_time = any(inputs.availability.minutes(day) >= SHORTEST_HARD for day in week[:-1])
    if week[0] >= inputs.first_day and not has_time and not any(map(ledger.is_hard, week)):
        yield (
            f"The last week before {_name(peak)} has no hard session. One needs {SHORTEST_HARD} "
            "free minutes, on a day other than the eve."
        )


def _likely_gain(inputs: PlanInputs, target: Target, fitness: float) -> float:
    trained = min(1, inputs.fitness / TRAINED_FITNESS)
    monthly = MONTHLY_GAIN_UNTRAINED + trained * (MONTHLY_GAIN_TRAINED - MONTHLY_GAIN_UNTRAINED)
    months = min((target.date - inputs.first_day).days / 30, MONTHS_OF_GAIN)
    # Training no more than before still sharpens, but only half as much.
    return monthly * months * (1 if fitness > inputs.fitness else 0.5)


def _name(target: Target) -> str:
    return target.name or f"your goal on {day_and_month(target.date)}"


def _hours(inputs: PlanInputs) -> str:
    hours, minutes = divmod(sum(inputs.availability.weekly_minutes), 60)
    if minutes:
        return f"{hours} h {minutes} min" if hours else f"{minutes} min"
    return "1 hour" if hours == 1 else f"{hours} hours"


def _time_left(inputs: PlanInputs, target: Target) -> str:
    weeks = round((target.date - inputs.first_day) / WEEK)
    return f"{weeks} weeks to go" if weeks > 1 else "only days to go"
