"""A season is built for its event, and says when it cannot be."""

import re
from dataclasses import replace

import pytest

from agents.planning.rules.season.build import build_season
from agents.planning.rules.season.inputs import Availability
from tests.agents.planning.rules.athletes import day, event_athlete, goal, racer
from tests.agents.planning.rules.ridden import DAY, WEEK, Ridden, week_from
from tests.sweeps import sweep
from training import library
from training.events import EVENTS
from training.metrics.workouts import KINDS
from training.preferences import Restriction

USUAL = {
    "running": (0, 45, 0, 50, 0, 0, 80),
    "cycling": (0, 0, 60, 0, 0, 130, 0),
    "swimming": (40, 0, 0, 0, 40, 0, 0),
}
PLENTY = (75, 120, 120, 120, 75, 400, 200)
WORKING_WEEK = (0, 75, 60, 75, 0, 210, 120)


def trained(key, weeks=30, minutes=PLENTY, goal_time=None):
    return racer(key, weeks, minutes, goal_time, **{s: USUAL[s] for s in EVENTS[key].sports})


def race_day(ridden):
    return ridden.request.targets[-1].date


def loading_weeks(ridden):
    mondays = ridden.mondays("loading")
    return [week_from(monday) for monday in mondays if monday + 20 * DAY < race_day(ridden)]


@pytest.mark.parametrize("event", EVENTS.values(), ids=EVENTS)
def test_an_events_file_names_only_what_the_library_has(event):
    assert {leg.sport for leg in event.legs} == set(event.training)
    assert event.shorter in ("", *EVENTS)
    assert sum(demands.share for demands in event.training.values()) == pytest.approx(1)
    for sport, demands in event.training.items():
        assert set(demands.hard) == {"base", "build", "peak", "taper"}
        names = {demands.rehearsal, demands.hills}.union(*demands.hard.values()) - {""}
        for name in names:
            found = library.progression(sport, name) if name in KINDS else library.series(name)
            assert {each.sport for each in found} == {sport}, name


@pytest.mark.parametrize("key", EVENTS)
def test_given_the_time_the_longest_session_is_in_the_events_range(key):
    ridden = Ridden(trained(key))
    race = ridden.request.targets[0]
    for sport, demands in race.event.training.items():
        least, most = demands.longest_for(race.leg(sport).minutes)
        assert least <= ridden.longest(sport, ridden.dates) <= most
    assert [each.is_within for each in ridden.season.reach] == [True]
    assert not ridden.says("falls short")


@pytest.mark.parametrize("minutes", [WORKING_WEEK, PLENTY, (0, 60, 0, 60, 0, 200, 0)])
@pytest.mark.parametrize(
    ("one", "other"), [(("5k", 22), ("marathon", 240)), (("criterium", 45), ("gran_fondo", 420))]
)
def test_unlike_events_share_few_key_sessions_in_the_last_eight_weeks(one, other, minutes):
    def key_sessions(key, goal_time):
        ridden = Ridden(trained(key, 16, minutes, goal_time))
        days = (race_day(ridden) - n * DAY for n in range(1, 57))
        return [(d, w) for d in days for w in ridden.on([d]) if w.is_key]

    first, second = key_sessions(*one), key_sessions(*other)
    # Of the same kind on the same day, and if long, within a tenth in length.
    alike = [
        workout
        for date, workout in first
        for other_date, twin in second
        if (date, workout.kind) == (other_date, twin.kind)
        and (workout.is_hard or abs(workout.minutes - twin.minutes) <= 0.1 * twin.minutes)
    ]
    assert len(first) >= 12
    assert len(alike) <= 0.3 * min(len(first), len(second))


def test_a_marathons_last_long_run_is_three_weeks_out_and_some_rehearse_its_pace():
    ridden = Ridden(trained("marathon"))
    longest = max(ridden.dates, key=lambda date: (ridden.longest("running", [date]), date))
    assert 20 <= (race_day(ridden) - longest).days <= 29
    rehearsals = [w for w in ridden.on(ridden.dates) if w.template.startswith("run_long_race")]
    assert len(rehearsals) >= 2
    assert {w.template.partition("+")[2] for w in rehearsals} == {"r88"}


def test_a_beginner_is_told_how_far_short_of_a_marathon_they_will_be_and_rests_after_it():
    ridden = Ridden(racer("marathon", 16, WORKING_WEEK, 300, running=(0, 25, 0, 25, 0, 35, 0)))
    longest = ridden.longest("running", ridden.dates)
    assert ridden.says(f"longest run {longest} min")
    assert ridden.says("a marathon wants 150 min")
    assert ridden.says("make it a half marathon")
    after = [race_day(ridden) + n * DAY for n in range(1, 8)]
    assert ridden.minutes(after[:4]) == 0
    assert ridden.longest("running", after) <= 45


@pytest.mark.parametrize("seed", sweep(range(300), 24))
def test_the_later_date_that_is_advised_closes_the_gap(seed):
    inputs = event_athlete(seed)
    (reach,) = build_season(inputs).reach
    assert reach.is_within or reach.remedies
    if weeks := re.search(r"about (\d+) weeks? later\.", " ".join(reach.remedies)):
        later = replace(inputs.targets[0], date=inputs.targets[0].date + int(weeks[1]) * WEEK)
        assert build_season(replace(inputs, targets=(later,))).reach[0].is_within


def test_a_day_too_short_for_the_long_run_is_named():
    (reach,) = build_season(trained("marathon", minutes=(0, 90, 90, 90, 0, 90, 90))).reach
    assert reach.needs[0].reached == 90
    assert reach.remedies[0] == "Free 150 min in one stretch a week, for the long run."


def test_an_ultra_has_back_to_back_long_days():
    ridden = Ridden(trained("ultra"))
    assert [w.kind for w in ridden.on(loading_weeks(ridden)[-1][-2:])] == ["long", "long"]


def test_a_hilly_course_brings_hills():
    flat = trained("half_marathon")
    hilly = replace(flat, targets=(replace(flat.targets[0], is_hilly=True),))
    counts = [
        sum(w.template.startswith("run_hills") and w.kind == "tempo" for w in each.on(each.dates))
        for each in (Ridden(flat), Ridden(hilly))
    ]
    assert counts[0] == 0 < counts[1]


def test_each_of_two_events_has_the_weeks_before_it():
    inputs = replace(trained("5k"), targets=(goal("5k", day(69)), goal("marathon", day(209))))
    ridden = Ridden(inputs)
    before, after = (ridden.on(map(day, days)) for days in (range(69), range(70, 209)))
    assert any("5k" in w.template for w in before)
    assert not any("5k" in w.template for w in after)
    assert [each.event for each in ridden.season.reach] == ["a 5k", "a marathon"]


def test_a_triathlon_is_a_row_for_each_leg_one_after_the_other():
    season = build_season(trained("olympic_triathlon", 8))
    assert [(f"{e.time:%H:%M}", e.workout.name) for e in season.days[55].sessions] == [
        ("07:00", "the race: 1.5 km swim"),
        ("07:32", "the race: 40 km ride"),
        ("08:52", "the race: 10 km run"),
    ]


def test_about_half_of_a_triathletes_time_is_on_the_bike():
    ridden = Ridden(trained("middle_triathlon"))
    days = [date for week in loading_weeks(ridden)[-6:] for date in week]
    riding = sum(w.minutes for w in ridden.in_sport("cycling", days))
    assert 0.42 <= riding / ridden.minutes(days) <= 0.58


def test_swims_keep_to_the_pool_days():
    free = Availability(PLENTY, pool_days=frozenset({0, 3}))
    ridden = Ridden(replace(trained("olympic_triathlon"), availability=free))
    for week in loading_weeks(ridden):
        assert [date.weekday() for date in week if ridden.in_sport("swimming", [date])] == [0, 3]


def test_an_injury_moves_a_sports_time_to_the_others():
    well = trained("olympic_triathlon", 20)
    ban = Restriction("running", day(49), day(69))
    hurt = Ridden(replace(well, preferences=replace(well.preferences, restrictions=(ban,))))
    days = list(map(day, range(49, 70)))
    assert not hurt.in_sport("running", days)
    assert hurt.minutes(days) >= 0.9 * Ridden(well).minutes(days)
    assert hurt.longest("running", week_from(day(70))) <= 40


def test_strength_fades_before_the_event():
    inputs = trained("half_marathon", 20)
    liked = replace(inputs.preferences, sports=("running", "strength"))
    ridden = Ridden(replace(inputs, preferences=liked))
    lifts = [len(ridden.in_sport("strength", week)) for week in loading_weeks(ridden)]
    assert (lifts[0], lifts[-1]) == (2, 1)
    assert not ridden.in_sport("strength", week_from(race_day(ridden) - WEEK))


def test_the_first_week_is_a_step_on_from_real_training():
    ridden = Ridden(trained("marathon"))
    first = ridden.in_sport("running", week_from(day(0)))
    assert len(first) in (3, 4)
    assert 175 <= sum(w.minutes for w in first) <= 1.1 * 175
    assert max(w.minutes for w in first) <= 88
