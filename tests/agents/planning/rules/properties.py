"""What every season must show. Each function yields whatever breaks its property."""

import datetime as dt
from itertools import pairwise

from tests.agents.planning.rules.ridden import DAY, WEEK, week_from


def days_fit_the_time(ridden):
    for day in ridden.season.days:
        free = ridden.request.availability.minutes(day.date)
        # A race and a commitment are the athlete's own word that they have the time.
        own = [e.workout for e in day.sessions if e.protected or e.workout.kind == "race"]
        if sum(w.minutes for w in day.workouts) > max(free, sum(w.minutes for w in own)):
            yield day


def sessions_fit_their_part_of_the_day(ridden):
    free = ridden.request.availability
    for day in ridden.season.days:
        if (evening := free.evening_minutes[day.date.weekday()]) and not ridden.is_race(day.date):
            late = sum(e.workout.minutes for e in day.sessions if e.time and e.time.hour >= 17)
            early = sum(w.minutes for w in day.workouts) - late
            is_over = late > evening or early > free.weekly_minutes[day.date.weekday()] - evening
            if is_over and not any(each.protected for each in day.sessions):
                yield day


def a_days_sessions_are_hours_apart_or_back_to_back(ridden):
    for day in ridden.season.days:
        for one, other in pairwise(day.sessions):
            start, then = (dt.datetime.combine(day.date, each.time) for each in (one, other))
            gap = (then - start) / dt.timedelta(minutes=1) - one.workout.minutes
            follows = one.workout.sport == "cycling" or other.workout.kind in ("strength", "race")
            if not (gap >= 120 or (gap == 0 and follows) or (one.protected and other.protected)):
                yield day


def a_day_has_one_hard_session_at_most(ridden):
    for date in ridden.dates:
        if sum(w.is_hard and w.kind != "race" for w in ridden.on([date])) > 1:
            yield date


def preferences_are_honoured(ridden):
    wishes, pool = ridden.request.preferences, ridden.request.availability.pool_days
    for day in ridden.season.days:
        for each in day.sessions:
            if (template := each.workout.library_workout) and not each.protected:
                is_disliked = {template.family, template.kind} & set(wishes.disliked)
                is_unequipped = set(template.equipment) - set(wishes.equipment)
                is_dry = template.sport == "swimming" and pool and day.date.weekday() not in pool
                is_out = not wishes.allows(template.sport, day.date)
                if is_disliked or is_unequipped or is_dry or is_out:
                    yield day


def ramp_is_within_the_limit(ridden):
    for before, after in zip(ridden.curve, ridden.curve[7:], strict=False):
        is_over = after.fitness - before.fitness > ridden.request.policy.ramp_limit
        if is_over and not _follows_a_timed_race(ridden, after.date, 7):
            yield after.date


def every_call_is_go(ridden):
    for date in ridden.dates:
        is_tired = ridden.morning(date).form < ridden.request.policy.form_threshold
        if (is_tired or ridden.verdict(date) != "GO") and not _follows_a_timed_race(
            ridden, date, 14
        ):
            yield date


def _follows_a_timed_race(ridden, date, days):
    """A race whose length is given takes what it takes."""
    return any(t.minutes and 0 <= (date - t.date).days <= days for t in ridden.request.targets)


def recovery_weeks_are_light(ridden):
    for monday in ridden.mondays("recovery"):
        is_second = monday - WEEK in ridden.mondays("recovery")
        if monday - WEEK >= ridden.request.first_day and not is_second:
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
        is_said = ridden.request.commitments and ridden.says("hard days next to each other")
        if ridden.is_hard(one) and ridden.is_hard(other) and not (is_in_a_block or is_said):
            yield one


def heavy_legs_keep_away_from_key_sessions(ridden):
    for one, other in pairwise(ridden.dates):
        is_heavy = any(w.has_heavy_legs for w in ridden.on([one]))
        if is_heavy and any(w.is_key for w in ridden.on([other])):
            yield one


def every_week_has_a_rest_day(ridden):
    for week in ridden.season.weeks:
        days = week_from(week.monday)
        if all(any(workout.minutes for workout in ridden.on([day])) for day in days):
            yield week.monday


def no_run_jumps_past_the_months_longest(ridden):
    request = ridden.request
    runs = {date: ridden.longest("running", [date]) for date in ridden.dates}
    for date, sport, minutes in request.done or ():
        runs[date] = max(runs.get(date, 0), minutes * (sport == "running"))
    for date in ridden.dates:
        longest = max(runs.get(date - n * DAY, 0) for n in range(1, 31))
        # With nothing known of the athlete, their fitness vouches for the first run.
        is_vouched_for = (
            not longest and request.done is None and date - request.first_day < 15 * DAY
        )
        # So does a commitment, which is something that they say they do.
        is_vouched_for |= request.done is None and any(
            each.workout.minutes >= runs[date] and each.weekday == date.weekday()
            for each in request.commitments
        )
        is_test = any(w.kind == "test" for w in ridden.on([date]))
        if runs[date] > max(1.1 * longest, longest + 5, 20) and not (is_vouched_for or is_test):
            yield date, runs[date], longest


def a_runners_week_grows_by_a_tenth_at_most(ridden):
    def minutes(monday):
        return sum(w.minutes for w in ridden.in_sport("running", week_from(monday)))

    request = ridden.request
    for monday in ridden.mondays("loading", "block"):
        # A taper's days are sized against the week before them, and commitments are given.
        is_plain = all(t.date - monday > 20 * DAY or t.date < monday for t in request.targets)
        if monday - 8 * WEEK >= request.first_day and is_plain and not request.commitments:
            used_to = max(minutes(monday - n * WEEK) for n in range(1, 9))
            if minutes(monday) > max(1.1 * used_to, used_to + 10, 60):
                yield monday, minutes(monday), used_to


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


def falling_fitness_is_said(ridden):
    request, start = ridden.request, _race(ridden) - 2 * WEEK
    if start - request.first_day >= 2 * WEEK and request.preferences.endurance_sports:
        is_falling = ridden.morning(start).fitness < request.fitness - 0.5
        if is_falling and not ridden.says("fitness falls"):
            yield ridden.morning(start).fitness


def the_longest_session_is_in_range_or_the_plan_says_not(ridden):
    race = ridden.request.targets[-1]
    before = [date for date in ridden.dates if date < race.date]
    for leg in race.legs[: len(race.event.sports)] if race.event else ():
        least, most = race.event.training[leg.sport].longest_for(leg.minutes)
        planned = ridden.longest(leg.sport, before)
        is_near = race.date - ridden.request.first_day < 10 * WEEK
        if planned > most or (planned < least and not (is_near or ridden.says("falls short"))):
            yield leg.sport, planned, (least, most)


def a_triathlete_has_each_sport_twice_and_bricks(ridden):
    """Six days of an hour, and some free water, are the days for it."""
    race, free = ridden.request.targets[-1], ridden.request.availability
    if len(race.legs) < 2:
        return
    has_days = sum(minutes >= 60 for minutes in free.weekly_minutes) >= 6 and not free.pool_days
    mondays = [m for m in ridden.mondays("loading", "block") if m >= ridden.request.first_day]
    weeks = [week_from(monday) for monday in mondays if monday + 20 * DAY < race.date]
    for days in weeks:
        for sport in race.event.sports:
            if len(ridden.in_sport(sport, days)) < 2 and (has_days or not ridden.says("twice")):
                yield days[0], sport
    bricks = [any(w.template.startswith("run_brick") for w in ridden.on(days)) for days in weeks]
    is_regular = not any(not any(bricks[n : n + 3]) for n in range(len(bricks) - 2))
    if not is_regular and (has_days or not ridden.says("straight after")):
        yield bricks


def _race(ridden):
    return ridden.request.targets[-1].date


def _cuts(ridden, loaded, tapered):
    if loaded >= ridden.request.first_day:
        for first in tapered:
            cut = 1 - ridden.minutes(week_from(first)) / ridden.minutes(week_from(loaded))
            if not 0.41 <= cut <= 0.6:
                yield first, round(cut, 3)


def _cuts_by_another_count(ridden, loaded, tapered):
    """These give way to the count back from the race, and then the plan says so."""
    if not ridden.says("aims to cut each week"):
        yield from _cuts(ridden, loaded, tapered)


LIMITS = (
    every_week_has_a_rest_day,
    no_run_jumps_past_the_months_longest,
    a_runners_week_grows_by_a_tenth_at_most,
    a_day_has_one_hard_session_at_most,
    nothing_hard_or_long_follows_a_run_race,
)
PROPERTIES = (
    *LIMITS,
    days_fit_the_time,
    sessions_fit_their_part_of_the_day,
    a_days_sessions_are_hours_apart_or_back_to_back,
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
    falling_fitness_is_said,
    the_longest_session_is_in_range_or_the_plan_says_not,
    a_triathlete_has_each_sport_twice_and_bricks,
)
