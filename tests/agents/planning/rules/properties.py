"""What every season must show. Each function yields whatever breaks its property."""

from itertools import pairwise

from tests.agents.planning.rules.ridden import DAY, WEEK, week_from
from training.library import TEMPLATES


def days_fit_the_time(ridden):
    for day in ridden.season.days:
        free = ridden.request.availability.minutes(day.date)
        # A target is kept even on a day with no time.
        is_kept = free == 0 and any(t.date == day.date for t in ridden.request.targets)
        if day.workout and day.workout.minutes > free and not is_kept:
            yield day


def preferences_are_honoured(ridden):
    wishes = ridden.request.preferences
    for day in ridden.season.days:
        if day.workout and day.workout.template and day.workout.kind != "test":
            template = TEMPLATES[day.workout.template]
            is_disliked = {template.key, template.kind} & set(wishes.disliked)
            is_unequipped = set(template.equipment) - set(wishes.equipment)
            if is_disliked or is_unequipped or not wishes.allows(template.sport, day.date):
                yield day


def ramp_is_within_the_limit(ridden):
    for before, after in zip(ridden.curve, ridden.curve[7:], strict=False):
        if after.fitness - before.fitness > ridden.request.policy.ramp_limit:
            yield after.date


def every_call_is_go(ridden):
    for date in ridden.dates:
        is_tired = ridden.morning(date).form < ridden.request.policy.form_threshold
        if is_tired or ridden.verdict(date) != "GO":
            yield date


def recovery_weeks_are_light(ridden):
    for monday in ridden.mondays("recovery"):
        if monday - WEEK >= ridden.request.first_day:
            cut = 1 - ridden.load(week_from(monday)) / ridden.load(week_from(monday - WEEK))
            # The week after the race may be lighter still.
            if cut < 0.25 or (cut > 0.5 and monday < _race(ridden)):
                yield monday, cut


def every_fourth_week_is_easy(ridden):
    loading = set(ridden.mondays("loading", "block"))
    yield from (monday for monday in loading if {monday + n * WEEK for n in (1, 2, 3)} <= loading)


def hard_days_are_apart(ridden):
    blocks = [week_from(monday) for monday in ridden.mondays("block")]
    for one, other in pairwise(ridden.dates):
        is_in_a_block = any(one in block and other in block for block in blocks)
        if ridden.is_hard(one) and ridden.is_hard(other) and not is_in_a_block:
            yield one


def heavy_legs_keep_away_from_key_sessions(ridden):
    for one, other in pairwise(ridden.dates):
        is_heavy = any(w.template and TEMPLATES[w.template].heavy_legs for w in ridden.on([one]))
        if is_heavy and (ridden.is_hard(other) or ridden.on([other])[0].kind == "long"):
            yield one


def every_week_has_a_rest_day(ridden):
    for week in ridden.season.weeks:
        days = week_from(week.monday)
        if all(any(workout.minutes for workout in ridden.on([day])) for day in days):
            yield week.monday


def runs_grow_by_ten_minutes_at_most(ridden):
    """From the fourth week, when the plan's own runs are all there is to go by."""
    runs = {
        date: workout.minutes
        for date in ridden.dates
        for workout in ridden.on([date])
        if workout.sport == "running" and workout.kind not in ("race", "test")
    }
    for date, minutes in runs.items():
        lately = [runs.get(date - n * DAY, 0) for n in range(1, 36)]
        if date - ridden.request.first_day >= 5 * WEEK and minutes > max(max(lately) + 10, 30):
            yield date, minutes, max(lately)


def a_runners_week_grows_by_an_eighth_at_most(ridden):
    if ridden.request.preferences.main_sport != "running":
        return
    raced = {target.date for target in ridden.request.targets} | set(ridden.request.fixed)
    for monday in ridden.mondays("loading", "block"):
        if monday - 3 * WEEK >= ridden.request.first_day and raced.isdisjoint(week_from(monday)):
            before = [ridden.load(week_from(monday - n * WEEK)) for n in (1, 2, 3)]
            used_to = max(*before, 7.7 * ridden.morning(monday).fitness)
            if ridden.load(week_from(monday)) > max(1.12 * used_to, 70) + 0.01:
                yield monday


def nothing_hard_or_long_follows_a_run_race(ridden):
    for target in ridden.request.targets:
        if target.sport == "running" and target.kind != "ftp":
            days = min(14, (target.minutes or 60) // 12)
            for date in (target.date + n * DAY for n in range(1, days + 1)):
                chosen = [w for w in ridden.on([date]) if w.template and w.kind != "test"]
                if any(workout.is_key or workout.minutes > 60 for workout in chosen):
                    yield date


def taper_is_cut_counting_back(ridden):
    race = _race(ridden)
    yield from _cuts(ridden, race - 3 * WEEK, (race - 2 * WEEK, race - WEEK))


def taper_is_cut_counting_back_with_race_day(ridden):
    end = _race(ridden) + DAY
    yield from _cuts_by_another_count(ridden, end - 3 * WEEK, (end - 2 * WEEK, end - WEEK))


def taper_is_cut_by_calendar_weeks(ridden):
    if loading := ridden.mondays("loading", "block"):
        yield from _cuts_by_another_count(ridden, loading[-1], ridden.mondays("taper"))


def race_week_is_cut_before_a_sunday_race(ridden):
    if (loading := ridden.mondays("loading", "block")) and _race(ridden).weekday() == 6:
        yield from _cuts_by_another_count(ridden, loading[-1], ridden.mondays("race"))


def taper_keeps_intensity(ridden):
    race = _race(ridden)
    kept = ("strength",) if ridden.request.preferences.sports == ("strength",) else ()
    weeks = [week_from(race - 2 * WEEK), week_from(race - WEEK)]
    # Two days a week may be neighbours, and then only one of the two weeks can have a hard one.
    if sum(map(bool, ridden.request.availability.weekly_minutes)) <= 2:
        weeks = [weeks[0] + weeks[1]]
    for days in weeks:
        first = days[0]
        is_kept = any(map(ridden.is_hard, days)) or any(w.kind in kept for w in ridden.on(days))
        free = [ridden.request.availability.minutes(day) for day in days if day != race - DAY]
        has_no_time = max(free) < 15 and ridden.says("has no hard session")
        if first >= ridden.request.first_day and not (is_kept or has_no_time):
            yield first


def race_form_is_positive_or_out_of_reach(ridden):
    race = _race(ridden)
    if ridden.morning(race).form > 0:
        return
    if not ridden.says("cannot be positive"):
        yield "unsaid"
    if race - 3 * WEEK >= ridden.request.first_day:
        # Within one short session of the deepest cut, with race day in the week or without.
        spare = min(
            ridden.minutes(week_from(end - WEEK)) - 0.4 * ridden.minutes(week_from(end - 3 * WEEK))
            for end in (race, race + DAY)
        )
        if spare > 15:
            yield "a deeper cut was possible", spare


def _shortfalls(ridden):
    request, race = ridden.request, _race(ridden)
    if race - request.first_day < 8 * WEEK - DAY:
        return
    labelled = next(day.date for day in ridden.season.days if day.phase == "taper")
    for start in (race - 2 * WEEK, labelled):
        weeks = (start - request.first_day + DAY) / WEEK
        promised = min(5 * sum(request.availability.weekly_minutes) / 60, request.fitness + weeks)
        if ridden.morning(start).fitness < promised:
            yield ridden.morning(start).fitness, promised


def falling_fitness_is_said(ridden):
    start = _race(ridden) - 2 * WEEK
    is_long = start - ridden.request.first_day >= 6 * WEEK
    is_falling = is_long and ridden.morning(start).fitness < ridden.request.fitness - 0.5
    if is_falling and not ridden.says("cannot hold your fitness"):
        yield ridden.morning(start).fitness


def a_shortfall_is_said(ridden):
    is_said = ridden.says("only reaches") or ridden.says("cannot hold your fitness")
    if not is_said:
        yield from _shortfalls(ridden)


def a_cyclist_with_a_day_off_reaches_the_promise(ridden):
    """For anyone else a safety limit may stand in the way."""
    request = ridden.request
    if request.preferences.sports == ("cycling",) and 0 in request.availability.weekly_minutes:
        yield from _shortfalls(ridden)


def _race(ridden):
    return ridden.request.targets[-1].date


def _cuts(ridden, loaded, tapered):
    if loaded >= ridden.request.first_day:
        for first in tapered:
            cut = 1 - ridden.minutes(week_from(first)) / ridden.minutes(week_from(loaded))
            if not 0.41 <= cut <= 0.6:
                yield first, round(cut, 3)


def _cuts_by_another_count(ridden, loaded, tapered):
    """These give way to the count back from the race, where minutes cannot move between days."""
    request = ridden.request
    has_two_days = sum(map(bool, request.availability.weekly_minutes)) <= 2
    # A lift lasts as long as its routine, and a run no longer than is safe.
    cannot_stretch = request.preferences.main_sport != "cycling"
    for first, cut in _cuts(ridden, loaded, tapered):
        gives_way = has_two_days or (cannot_stretch and 0.31 <= cut <= 0.7)
        if not (gives_way and ridden.says("aims to cut each week")):
            yield first, cut


LIMITS = (
    every_week_has_a_rest_day,
    runs_grow_by_ten_minutes_at_most,
    a_runners_week_grows_by_an_eighth_at_most,
    nothing_hard_or_long_follows_a_run_race,
)
PROPERTIES = (
    *LIMITS,
    days_fit_the_time,
    preferences_are_honoured,
    ramp_is_within_the_limit,
    every_call_is_go,
    recovery_weeks_are_light,
    every_fourth_week_is_easy,
    hard_days_are_apart,
    heavy_legs_keep_away_from_key_sessions,
    taper_is_cut_counting_back,
    taper_is_cut_counting_back_with_race_day,
    taper_is_cut_by_calendar_weeks,
    race_week_is_cut_before_a_sunday_race,
    taper_keeps_intensity,
    race_form_is_positive_or_out_of_reach,
    a_cyclist_with_a_day_off_reaches_the_promise,
    falling_fitness_is_said,
    a_shortfall_is_said,
)
