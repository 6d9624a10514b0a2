"""The shape of a season: its phases, its models and the days around its targets."""

from collections import Counter
from itertools import groupby, pairwise

import pytest

from agents.planning.rules.season.build import build_season
from agents.planning.rules.season.inputs import Impossible, Target
from tests.agents.planning.rules import properties
from tests.agents.planning.rules.athletes import day, request
from tests.agents.planning.rules.ridden import DAY, Ridden, week_from
from training.library import TEMPLATES
from training.metrics.workouts import Prescription
from training.preferences import Preferences


def phases(season):
    return [phase for phase, _ in groupby(each.phase for each in season.days)]


def hard_kinds(ridden):
    return Counter(w.kind for w in ridden.on(filter(ridden.is_hard, ridden.dates)))


def test_a_season_passes_through_every_phase():
    season = build_season(request())
    assert phases(season) == ["base", "build", "peak", "taper", "race_week", "recovery"]


@pytest.mark.parametrize("race", [*range(16), *range(70, 77)])
def test_every_day_is_planned_up_to_a_sunday_one_or_two_weeks_after_the_race(race):
    season = build_season(request(first_day=day(2), targets=(Target(day(2 + race), "Hills"),)))
    dates = [each.date for each in season.days]
    assert dates == [day(2 + n) for n in range(len(dates))]
    assert all(each.workouts for each in season.days)
    assert (season.days[race].workouts[0].kind, season.days[race].workouts[0].name) == (
        "race",
        "Hills",
    )
    assert season.days[race].phase == "race_week"
    assert {each.phase for each in season.days[race + 1 :]} == {"recovery"}
    assert dates[-1].weekday() == 6
    assert 7 <= len(dates) - 1 - race <= 14


def test_with_no_goal_there_are_twelve_weeks_of_progress_and_no_taper():
    season = build_season(request(targets=(), fitness=30))
    assert [week.type for week in season.weeks] == 3 * (3 * ["loading"] + ["recovery"])
    assert season.days[-1].fitness > 40


def test_a_race_just_past_is_recovered_from_before_training_goes_on():
    ridden = Ridden(request(targets=(Target(day(-1)),)))
    assert phases(ridden.season)[:2] == ["recovery", "base"]
    assert not any(map(ridden.is_hard, week_from(day(0))))
    assert ridden.load(week_from(day(0))) < 0.6 * ridden.load(week_from(day(7)))


@pytest.mark.parametrize(("weeks_loaded", "first_easy"), [(0, 21), (1, 14), (2, 7), (3, 0)])
def test_a_rebuild_does_not_put_off_the_recovery_week(weeks_loaded, first_easy):
    ridden = Ridden(request(targets=(), weeks_loaded=weeks_loaded))
    assert ridden.mondays("recovery")[0] == day(first_easy)


def test_a_rebuild_weeks_later_finds_the_same_phases_and_recovery_weeks():
    first = build_season(request(weeks=24))
    loaded = [week.type for week in first.weeks[:8]][::-1].index("recovery")
    later = request(
        weeks=24, first_day=day(56), fitness=first.days[56].fitness, weeks_loaded=loaded
    )
    assert build_season(later).weeks == first.weeks[8:]


def test_pyramidal_works_in_the_middle_and_polarised_stays_out_of_it():
    pyramidal = hard_kinds(Ridden(request(model="pyramidal")))
    polarised = hard_kinds(Ridden(request(model="polarised")))
    assert pyramidal["sweet_spot"] + pyramidal["tempo"] > 2 * pyramidal["vo2max"] > 0
    assert set(polarised) == {"vo2max", "anaerobic", "sprint", "race"}


def test_a_block_gathers_a_cycles_hard_days_into_its_first_week():
    ridden = Ridden(request(model="block", minutes=(60, 90, 90, 90, 90, 180, 120), fitness=60))
    block = week_from(ridden.mondays("block")[1])
    assert sum(map(ridden.is_hard, block)) >= 3
    assert any(ridden.is_hard(one) and ridden.is_hard(other) for one, other in pairwise(block))
    assert sum(map(ridden.is_hard, week_from(block[-1] + DAY))) == 1


def test_hard_sessions_move_through_their_progression():
    ridden = Ridden(request(weeks=24, minutes=(0, 120, 90, 120, 0, 180, 120), fitness=25))
    levels = [
        TEMPLATES[w.template].level for w in ridden.on(ridden.dates) if w.kind == "sweet_spot"
    ]
    assert levels[:6] == sorted(levels[:6])
    assert max(levels) >= levels[0] + 2


def test_a_b_race_has_easy_days_on_both_sides_and_no_taper():
    ridden = Ridden(request(targets=(Target(day(33), priority="B"), Target(day(111)))))
    around = [day(30), day(31), day(32), day(34), day(35)]
    assert ridden.on([day(33)])[0].kind == "race"
    assert not any(map(ridden.is_hard, around))
    assert max(workout.minutes for workout in ridden.on(around)) <= 75
    assert ridden.mondays("taper") == [day(98)]


def test_a_c_race_takes_the_place_of_a_hard_day():
    ridden = Ridden(request(targets=(Target(day(10), priority="C"), Target(day(111)))))
    assert [date for date in week_from(day(7)) if ridden.is_hard(date)] == [day(8), day(10)]


def test_each_a_race_gets_its_own_taper():
    ridden = Ridden(request(targets=(Target(day(69)), Target(day(160)))))
    for race in (69, 160):
        loaded, *tapered = (ridden.minutes(week_from(day(race - n))) for n in (21, 14, 7))
        assert all(0.4 <= minutes / loaded <= 0.59 for minutes in tapered)
        assert ridden.morning(day(race)).form > 0


def test_a_second_a_race_a_week_later_leaves_the_first_taper_alone():
    one = build_season(request(targets=(Target(day(69)),)))
    two = build_season(request(targets=(Target(day(69)), Target(day(76)))))
    assert two.days[:70] == one.days[:70]
    assert two.days[76].workouts[0].kind == "race"


def test_with_no_a_race_the_last_target_gets_the_taper():
    ridden = Ridden(request(targets=(Target(day(55), priority="B"),)))
    assert ridden.mondays("race") == [day(49)]
    assert not list(properties.taper_is_cut_counting_back(ridden))


def test_an_ftp_target_ends_in_the_librarys_test():
    test = build_season(request(targets=(Target(day(61), kind="ftp"),))).days[61].workouts[0]
    assert TEMPLATES[test.template].kind == test.kind == "test"


def test_a_race_of_stated_length_keeps_it():
    season = build_season(request(targets=(Target(day(55), "Fondo", minutes=200),)))
    assert season.days[55].workouts[0] == Prescription("race", 200, "Fondo", "cycling")


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"minutes": (0,) * 7}, "no hours"),
        ({"preferences": Preferences(sports=())}, "no sport"),
        ({"weeks": 79}, "78 weeks"),
    ],
)
def test_an_impossible_request_is_refused_with_the_reason(parts, words):
    with pytest.raises(Impossible, match=words):
        build_season(request(**parts))
