from agents.planning import goals
from tests.rider import now_is


def live(rider, days, kind="vo2max", minutes=120):
    """The share of planned load, and the zone, that each day allowed."""
    allowed = []
    for _ in range(days):
        workout = rider.plan(kind, minutes)
        rider.run()
        workout.refresh_from_db()
        allowed.append((workout.current.load / workout.original.load, workout.current.zone))
        rider.rode([workout.current.load], until=0)
        rider.go_to("08:00", 1)
    return allowed


def ill_then_well(rider, **symptoms):
    rider.use_mode("auto")
    rider.rode([90] * 30)
    rider.check_in(sick=True, **symptoms)
    rider.go_to("08:00", 2)
    rider.check_in(sick=False)


def test_after_a_fever_training_comes_back_in_stages(rider):
    ill_then_well(rider, fever=True)
    allowed = live(rider, 12)
    limits = [(0.3, 2)] * 3 + [(0.5, 3)] * 3 + [(0.75, 4)] * 5
    for (share, zone), (most, highest) in zip(allowed, limits, strict=False):
        assert most - 0.06 < share <= most
        assert zone <= highest
    assert allowed[-1] == (1, 5)
    assert rider.log("workout_adaptation")[0].outcome["trigger"] == "comeback"


def test_a_short_cold_needs_only_the_last_stage(rider):
    ill_then_well(rider)
    assert [share == 1 for share, _ in live(rider, 4)] == [False] * 3 + [True]


def test_a_holiday_is_a_break_but_a_gap_with_no_plan_is_not(rider):
    rider.rode([60] * 30, until=-21)
    assert rider.decision().verdict == "GO"
    goals.add_time_off(rider.athlete, rider.day(-20), rider.day(-1), 0, "Away", rider.origin)
    rider.use_mode("auto")
    assert [zone for _, zone in live(rider, 8, minutes=45)] == [3] * 7 + [5]


def test_deep_fatigue_cuts_even_easy_hours_and_lifts_when_it_goes(rider):
    rider.use_mode("auto")
    rider.rode([50] * 40 + [260] * 5 + [100] * 2)
    workout = rider.plan("long", 240)
    rider.run()
    assert now_is(workout) == ("long", 90)
    assert rider.log("workout_adaptation")[0].outcome["trigger"] == "deep_fatigue"

    rider.athlete.activities.filter(date__gte=rider.day(-6)).delete()
    rider.run()
    assert now_is(workout) == ("long", 240)


def test_falling_efficiency_shortens_key_sessions_until_a_clean_ride(rider):
    rider.use_mode("auto")
    rider.rode([60] * 30)
    for offset, decoupling in [(-8, 6), (-5, 7), (-2, 9)]:
        rider.athlete.activities.filter(date=rider.day(offset)).update(decoupling=decoupling)
    long, easy = rider.plan("long", 200), rider.plan("endurance", 60)
    rider.run()
    assert (now_is(long), now_is(easy)) == (("long", 160), ("endurance", 60))

    rider.athlete.activities.filter(date=rider.day(-1)).update(decoupling=2)
    rider.run()
    assert now_is(long) == ("long", 200)
