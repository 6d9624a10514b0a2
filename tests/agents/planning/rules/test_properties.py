from dataclasses import replace

import pytest

from agents.planning.rules.season.build import build_season
from tests.agents.planning.rules import properties
from tests.agents.planning.rules.athletes import (
    ambitious_runner,
    athlete,
    busy_athlete,
    committed_athlete,
    event_athlete,
)
from tests.agents.planning.rules.ridden import Ridden
from tests.sweeps import sweep

# These hold whatever else is on the calendar.
ALWAYS = (
    *properties.LIMITS,
    properties.days_fit_the_time,
    properties.sessions_fit_their_part_of_the_day,
    properties.a_days_sessions_are_hours_apart_or_back_to_back,
    properties.ramp_is_within_the_limit,
    properties.every_call_is_go,
    properties.hard_days_are_apart,
    properties.heavy_legs_keep_away_from_key_sessions,
    properties.preferences_are_honoured,
)


def broken(ridden, checks):
    return {check.__name__: found for check in checks if (found := list(check(ridden)))}


@pytest.mark.parametrize("make", [athlete, event_athlete])
@pytest.mark.parametrize("seed", range(32))
def test_a_season_ridden_as_planned_shows_every_property(make, seed):
    assert broken(Ridden(make(seed)), properties.PROPERTIES) == {}


@pytest.mark.parametrize("request_", [athlete(335), event_athlete(271)])
def test_a_taper_of_quarter_hours_drops_easy_sessions_before_hard_ones(request_):
    assert broken(Ridden(request_), properties.PROPERTIES) == {}


@pytest.mark.full
@pytest.mark.parametrize("make", [athlete, event_athlete])
@pytest.mark.parametrize("first", range(0, 1500, 100))
def test_three_thousand_seasons_show_every_property(make, first):
    seeds = range(first, first + 100)
    found = {seed: broken(Ridden(make(seed)), properties.PROPERTIES) for seed in seeds}
    assert {seed: each for seed, each in found.items() if each} == {}


@pytest.mark.parametrize("seed", sweep(range(200), 16))
def test_commitments_holidays_and_injuries_keep_within_the_limits(seed):
    assert broken(Ridden(committed_athlete(seed)), ALWAYS) == {}


@pytest.mark.parametrize("seed", sweep(range(20), 8))
def test_a_crowded_calendar_keeps_within_the_limits(seed):
    assert broken(Ridden(busy_athlete(seed)), ALWAYS) == {}


@pytest.mark.parametrize("seed", sweep(range(30), 10))
def test_no_target_makes_a_runner_break_a_limit(seed):
    assert broken(Ridden(ambitious_runner(seed)), properties.LIMITS) == {}


@pytest.mark.parametrize("seed", range(5))
def test_the_same_request_gives_the_same_season(seed):
    request = busy_athlete(seed)
    assert build_season(request) == build_season(replace(request))


@pytest.mark.parametrize("seed", range(5))
def test_the_projection_is_what_riding_the_plan_gives(seed):
    ridden = Ridden(busy_athlete(seed))
    for day in ridden.season.days:
        morning = ridden.morning(day.date)
        assert (day.fitness, day.form) == pytest.approx((morning.fitness, morning.form))


@pytest.mark.full
def test_few_tapers_have_to_say_that_a_week_is_not_cut_as_meant():
    free = (event_athlete(seed) for seed in range(400))
    usual = [each for each in free if sum(map(bool, each.availability.weekly_minutes)) > 2]
    said = [each for each in usual if "aims to cut" in " ".join(build_season(each).notes)]
    assert len(said) <= 0.03 * len(usual)
