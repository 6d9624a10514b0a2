"""Which session was which, on a day of several."""

import pytest

from agents.ability import ratings
from agents.planning import outcomes
from agents.readiness.inputs.records import Records
from tests import fit_writer
from tests.several import brick, commute_and_intervals, did, planned, swim_and_ride, triathlon
from tests.untidy import at, became_of
from training import plan


@pytest.fixture(autouse=True)
def evening(rider):
    rider.go_to("21:30")


def was(workouts):
    done = plan.pairs(workouts[0].athlete, workouts)
    return [done[each.pk].pk if each.pk in done else None for each in workouts]


def test_two_sports_in_the_other_order(rider):
    evening_swim = planned(rider, "18:00", "swimming", "endurance", 45)
    morning_ride = planned(rider, "06:30", "cycling", "vo2max", 60)
    swum, ridden = did(rider, "06:30", "swimming", 52, 35), did(rider, "18:00", "cycling", 60, 75)
    assert was([evening_swim, morning_ride]) == [swum.pk, ridden.pk]


@pytest.mark.parametrize(("load", "ride"), [(75, "done"), (25, "replaced")])
def test_with_only_the_evening_done_nobody_is_asked_if_it_was_the_swim(rider, load, ride):
    day = swim_and_ride(rider)
    did(rider, "18:00", "cycling", 60, load)
    assert [became_of(each) for each in day] == ["open", ride]


def test_a_missed_swim_can_be_done_the_next_day(rider):
    day = swim_and_ride(rider, -1)
    ridden, swum = did(rider, "18:00", "cycling", 60, 75, -1), did(rider, "07:00", "swim", 45, 35)
    assert was(day) == [swum.pk, ridden.pk]


def test_a_planned_commute_is_done_by_a_commute(rider):
    day = commute_and_intervals(rider)
    to_work = did(rider, "07:40", "cycling", 33, 20, name="Commute")
    assert [became_of(each) for each in day] == ["done", "open"]
    intervals = did(rider, "18:10", "cycling", 60, 72)
    assert was(day) == [to_work.pk, intervals.pk]


def test_an_easy_evening_is_not_the_mornings_commute(rider):
    day = commute_and_intervals(rider)
    did(rider, "18:00", "cycling", 65, 30)
    assert [became_of(each) for each in day] == ["open", "unsure"]


def test_a_brick_that_began_hours_early(rider):
    day = brick(rider)
    ridden, run = did(rider, "05:00", "cycling", 175, 130), did(rider, "08:00", "running", 15, 14)
    assert was(day) == [ridden.pk, run.pk]


def test_a_brick_in_one_file_with_legs(rider):
    day = [planned(rider, "09:00", "cycling", "endurance", 30)]
    day.append(planned(rider, "09:30", "running", "endurance", 10))
    writer, start = fit_writer.FitWriter(), fit_writer.stamp(at(rider, "09:00"))
    for sport, seconds in (("cycling", 1800), ("transition", 90), ("running", 600)):
        for second in range(0, seconds, 5):
            writer.record(start + second, heart_rate=120 + second % 7)
        writer.session(start, timer=seconds, elapsed=seconds, sport=sport)
        start += seconds
    rider.upload(writer.finish())
    assert was(day) == [each.pk for each in rider.athlete.activities.order_by("start")]


@pytest.mark.parametrize(("make", "minutes"), [(brick, 205), (triathlon, 320)])
def test_one_multisport_activity_is_every_part(rider, owner, make, minutes):
    day, whole = make(rider), did(rider, "09:00", "multisport", minutes, 200)
    assert was(day) == [whole.pk] * len(day)
    assert len(plan.around(rider.athlete, day).sessions) == 1
    rider.work()
    assert rider.athlete.debriefs.count() == 1
    assert all(owner.get(page).status_code == 200 for page in ("/", "/plan/", "/plan/month/"))


@pytest.mark.parametrize(
    "files",
    [
        [("09:00", "swimming", 35, 40), ("09:40", "cycling", 170, 180), ("12:35", "run", 110, 130)],
        [("09:00", "multisport", 320, 350)],
    ],
)
def test_a_triathlon_takes_as_long_to_get_over_as_its_run(rider, files):
    legs = triathlon(rider)
    for each in files:
        did(rider, *each)
    recovery = Records(rider.athlete, rider.day(), rider.day()).recoveries.after(rider.day())
    assert all(was(legs))
    assert (recovery.cause, recovery.hours) == ("race", 11 * 24)


def test_saying_that_it_was_the_race_picks_its_leg(rider):
    legs, run = triathlon(rider), did(rider, "12:35", "running", 40, 50)
    outcomes.say_what_it_was(rider.athlete, run.pk, "race", rider.origin)
    assert was(legs) == [None, None, run.pk]


def test_the_tap_and_a_late_upload_belong_to_their_own_session(rider, owner):
    day = swim, ride = swim_and_ride(rider)
    for _ in range(2):
        ratings.rate(rider.athlete, ride.pk, "hard", None, rider.origin)
    assert [became_of(each) for each in day] == ["open", "done"]
    did(rider, "18:00", "cycling", 60, 75)
    rider.work()
    did(rider, "06:30", "swimming", 45, 35)
    rider.work()

    done = plan.pairs(rider.athlete, day)
    assert [done[each.pk].sport for each in day] == ["swimming", "cycling"]
    assert rider.athlete.activities.count() == rider.athlete.debriefs.count() == 2
    assert rider.athlete.session_ratings.get().workout == ride
    assert f"/activities/{done[swim.pk].pk}/" not in owner.get("/").text.split("last activity")[1]
