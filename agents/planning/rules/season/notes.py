"""What the athlete should be told about a season, in their own terms."""

import datetime as dt
from collections.abc import Iterator

from agents.phrases import listed, signed
from agents.planning.rules.season.commitments import about_commitments
from agents.planning.rules.season.inputs import SHORTEST_HARD, PlanInputs, Target
from agents.planning.rules.season.ledger import Ledger
from agents.planning.rules.season.outline import TAPER, Outline
from agents.planning.rules.season.result import Reach
from agents.planning.rules.season.taper import Taper
from training.dates import DAY, WEEK, day_and_month, span, week_from
from training.metrics.workouts import length

# What a month of training can add to FTP or speed, for a newcomer and for a very fit athlete.
MONTHLY_GAIN_UNTRAINED = 0.03
MONTHLY_GAIN_TRAINED = 0.008
TRAINED_FITNESS = 100
# Gains slow down: no season adds more than this many months' worth.
MONTHS_OF_GAIN = 7
# Results differ by this much from day to day, so a smaller gap is no gap.
GOOD_DAY = 0.015
# With a rest day kept, a week that uses this much of the free time has no more to give.
FULL_WEEK = 0.6
NEARLY_FRESH = -3


def notes(ledger: Ledger, outline: Outline, reach: tuple[Reach, ...]) -> tuple[str, ...]:
    inputs = ledger.inputs
    found = [about_gap(each) for each in reach if not each.is_within]
    found += _about_hours(ledger, outline)
    for target in inputs.targets:
        if target.date >= inputs.first_day:
            found += _about_reach(ledger, target, target in outline.peaks)
            found += _about_the_day(ledger, target, target in outline.peaks)
            if target in outline.peaks:
                found += _about_the_taper(ledger, outline, target)
                found += _about_each_sport(ledger, outline, target)
    found += about_commitments(ledger, outline)
    return tuple(found)


def about_gap(reach: Reach) -> str:
    short = [need for need in reach.needs if need.reached < need.wanted]
    has = listed([f"{need.label.lower()} {length(need.reached)}" for need in short])
    wants = listed([length(need.wanted) for need in short])
    name = reach.goal or f"your goal on {day_and_month(reach.date)}"
    gap = f"The plan falls short of what {name} needs: {has}, where {reach.event} wants {wants}."
    return " ".join([gap, *reach.remedies])


def _about_hours(ledger: Ledger, outline: Outline) -> Iterator[str]:
    """Only where fitness falls. It is a measure of endurance training, so not for a lifter."""
    inputs = ledger.inputs
    peak = next((peak for peak in outline.peaks if peak.date >= inputs.first_day), None)
    end = peak.date - TAPER if peak else outline.last_day + DAY
    if end - inputs.first_day < 2 * WEEK or not inputs.preferences.endurance_sports:
        return
    reached = ledger.morning(end).fitness
    if reached >= inputs.fitness - 0.5:
        return
    falls = (
        f"fitness falls from {inputs.fitness:.0f} to about {reached:.0f} by {day_and_month(end)}"
    )
    weeks = (week_from(week.monday) for week in outline.weeks)
    biggest = max(sum(ledger.minutes(day) for day in days if day < end) for days in weeks)
    if _is_interrupted(inputs, end):
        yield f"With your time off and restrictions, {falls}. The plan does not make that time up."
    elif biggest >= FULL_WEEK * sum(inputs.availability.weekly_minutes):
        yield f"On {_hours(inputs)} a week, {falls}. More time, or more days, would keep it up."
    else:
        yield (
            f"Your {falls}. The plan starts from your recent weeks in its sports, and its "
            "sessions are no longer than is safe or useful."
        )


def _about_each_sport(ledger: Ledger, outline: Outline, peak: Target) -> Iterator[str]:
    if not peak.event or len(peak.legs) == 1:
        return
    inputs = ledger.inputs
    first = max(
        inputs.first_day, *(p.date for p in outline.peaks if p.date < peak.date), dt.date.min
    )
    loading = [week_from(week.monday) for week in outline.weeks if outline.is_loading(week.monday)]
    weeks = [days for days in loading if first <= days[0] and days[-1] < peak.date - TAPER]
    rare = [
        sport
        for sport in peak.event.sports
        if any(sum(w.sport == sport for d in days for w in ledger.on(d)) < 2 for days in weeks)
    ]
    if rare:
        yield (
            f"Some weeks cannot hold {listed(rare)} twice, as {peak.event.noun} wants. Another "
            "free day, pool day or evening would make room."
        )
    if weeks and not any(e.role == "brick" for w in weeks for d in w for e in ledger.entries(d)):
        yield "No ride leaves time for a run straight after it. That needs 15 more minutes."


def _is_interrupted(inputs: PlanInputs, end: dt.date) -> bool:
    time, liked = inputs.availability, inputs.preferences
    return any(
        time.minutes(day) < time.weekly_minutes[day.weekday()]
        or not liked.allows(liked.main_sport, day)
        for day in span(inputs.first_day, end)
    )


def _about_reach(ledger: Ledger, target: Target, is_peak: bool) -> Iterator[str]:
    inputs = ledger.inputs
    fitness = ledger.morning(target.date).fitness
    allowance = f"{_hours(inputs)} a week and {_time_left(inputs, target)}"
    if target.fitness and inputs.preferences.endurance_sports and fitness < target.fitness - 0.5:
        yield (
            f"A fitness of {target.fitness:.0f} for {_name(target)} is out of reach: with "
            f"{allowance}, the plan gets you to about {fitness:.0f}."
        )
    likely = _likely_gain(inputs, target, fitness)
    if target.gain and target.gain > likely + GOOD_DAY:
        yield (
            f"Improving by {target.gain:.0%} for {_name(target)} is out of reach: with "
            f"{allowance}, about {likely:.0%} is realistic."
        )
    if is_peak and not target.event and (target.minutes or 0) > 90:
        before = (w for day in span(inputs.first_day, target.date - DAY) for w in ledger.on(day))
        done = [each.minutes for each in inputs.done or () if each.sport == target.sport]
        longest = max([0, *done, *(w.minutes for w in before if w.sport == target.sport)])
        if target.minutes and longest < target.minutes / 2:
            yield (
                f"You expect {_name(target)} to take {length(target.minutes)}, and your longest "
                f"session is {length(longest)}. Pick its event to see what it needs."
            )


def _about_the_day(ledger: Ledger, target: Target, is_peak: bool) -> Iterator[str]:
    inputs = ledger.inputs
    form = ledger.morning(target.date).form
    if is_peak and form <= 0:
        why = "There is too little time to shed that fatigue, even with your training cut by 60%."
        yield (
            f"Your form cannot be positive on the morning of {_name(target)}: it will be about "
            f"{signed(form)}. {why if form < NEARLY_FRESH else 'That is fresh enough.'}"
        )
    after = ledger.morning(target.date + DAY).form
    # After a peak there is nothing to be fresh for.
    if after < inputs.policy.form_threshold and not (is_peak and target.event):
        yield (
            f"Your form will be about {signed(after)} after {_name(target)}, below your limit of "
            f"{signed(inputs.policy.form_threshold)}. The plan has you rest until it is back."
        )
    test = next((each.workout for each in ledger.entries(target.date)), None)
    if test and test.library_workout and test.minutes < (needs := test.library_workout.min_minutes):
        yield f"The test for {_name(target)} needs {needs} min, and that day has {test.minutes}."
    if not inputs.availability.minutes(target.date):
        yield f"You have no free time on the day of {_name(target)}. It is planned all the same."
    for sport in target.event.sports if target.event else (target.sport,):
        if not inputs.preferences.allows(sport, target.date):
            yield f"You have ruled out {sport} on the day of {_name(target)}."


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
