import datetime as dt

import pytest

from agents.planning import outcomes
from athletes.transactions import Refused
from tests import fit_writer
from tests.rider import csv, now_is

# From Tuesday, which is today.
WEEK = [
    ("vo2max", 60),
    ("endurance", 60),
    ("endurance", 75),
    ("threshold", 60),
    ("long", 180),
    ("endurance", 90),
]


@pytest.fixture
def week(rider):
    rider.rode([60] * 30)
    return [rider.plan(kind, minutes, offset=n) for n, (kind, minutes) in enumerate(WEEK)]


def skip(rider, workout):
    outcomes.mark_skipped(rider.athlete, workout.pk, True, rider.origin)
    rider.work()


def test_a_missed_long_ride_takes_sundays_place_once_it_is_known_to_be_missed(rider, week):
    for workout in week[:4]:
        rider.clock.move_to(rider.athlete.instant(workout.date, dt.time(19)))
        outcomes.mark_done(rider.athlete, workout.pk, workout.minutes, None, rider.origin)
    rider.go_to("06:30", 2)
    rider.run()
    assert (rider.gates(), rider.athlete.changes.count()) == (["may_be_unsynced"], 0)

    skip(rider, week[4])
    change = rider.athlete.changes.get()
    assert change.description == "Endurance · 90 min → Long session · 180 min"
    assert rider.log("proposed_adaptation")[0].outcome["trigger"] == "missed"
    rider.answer(change, "approve")
    rider.work()
    assert (now_is(week[5]), rider.athlete.changes.count()) == (("long", 180), 1)

    rider.answer(change, "undo")
    rider.work()
    assert (now_is(week[5]), week[5].original.kind) == (("endurance", 90), "endurance")
    assert rider.athlete.changes.count() == 2


def test_a_missed_hard_session_never_lands_beside_another(rider, week):
    rider.use_mode("auto")
    skip(rider, week[0])
    assert [now_is(workout)[0] for workout in week[1:]] == [
        "vo2max",
        "endurance",
        "threshold",
        "long",
        "endurance",
    ]


def test_with_no_room_a_missed_session_is_let_go(rider):
    missed, _, _ = (
        rider.plan(kind, 60, offset=n) for n, kind in enumerate(["vo2max", "endurance", "tempo"])
    )
    skip(rider, missed)
    assert (rider.gates(), rider.athlete.changes.count()) == (["no_room"], 0)


def test_a_later_synced_ride_shows_that_the_earlier_one_was_missed(rider, week):
    monday = rider.plan("endurance", 60, 6)
    rider.go_to("19:00", 1)
    rider.upload(csv([{"date": rider.day(), "minutes": 60, "load": 45}]))
    rider.work()
    assert "may_be_unsynced" not in rider.gates()
    assert rider.athlete.changes.get().items.get().workout == monday


def test_nothing_is_made_up_while_ill(rider, week):
    rider.check_in(sick=True)
    skip(rider, week[0])
    assert not rider.athlete.changes.filter(is_cap=False).exists()


@pytest.mark.parametrize("mode", ["preview", "auto", "recommend"])
def test_a_much_harder_day_gives_one_repair_that_follows_the_mode(rider, week, mode):
    rider.use_mode(mode)
    outcomes.mark_done(rider.athlete, week[0].pk, 60, None, rider.origin)
    rider.go_to("19:00", 1)
    outcomes.mark_done(rider.athlete, week[1].pk, 60, None, rider.origin)
    rider.go_to("19:00", 1)
    rider.upload(csv([{"date": rider.day(), "minutes": 150, "load": 150}]))
    planned = sum(workout.current.load for workout in week[3:])
    for _ in range(2):
        rider.check_in(soreness=2)
        rider.work()

    (entry,) = [e for e in rider.log() if e.outcome.get("trigger") == "harder"]
    assert entry.summary.endswith(
        "Threshold · 60 min → Recovery · 45 min on Fri; "
        "Long session · 180 min → Endurance · 60 min on Sat; "
        "Endurance · 90 min → Long session · 180 min on Sun"
    )
    assert (entry.kind, entry.content.mark) == {
        "preview": ("proposed_adaptation", None),
        "auto": ("workout_adaptation", None),
        "recommend": ("workout_adaptation", "shadow"),
    }[mode]
    assert now_is(week[3])[0] == ("recovery" if mode == "auto" else "threshold")
    assert sum(now_is(w) and w.current.load for w in week[3:]) <= planned


def test_an_easy_extra_ride_changes_nothing(rider):
    rider.rode([60] * 30)
    for n, workout in enumerate([("rest", 0), ("threshold", 60), ("endurance", 120)]):
        rider.plan(*workout, offset=n)
    rider.upload(csv([{"date": rider.day(), "minutes": 70, "load": 55}]))
    rider.work()
    assert not rider.athlete.changes.exists()


def test_done_adds_an_activity_that_its_file_later_joins(rider, week):
    outcomes.mark_done(rider.athlete, week[0].pk, 45, 8, rider.origin)
    assert rider.athlete.activities.get(date=rider.day()).load_source == "rpe"
    with pytest.raises(Refused, match="already done"):
        outcomes.mark_done(rider.athlete, week[0].pk, 58, 8, rider.origin)
    rider.upload(fit_writer.ride(rider.origin.now - dt.timedelta(hours=1)))
    assert rider.athlete.activities.get(date=rider.day()).load_source == "power"


@pytest.mark.parametrize("news", ["done", "ill"])
def test_a_pending_repair_is_withdrawn_once_it_is_needless(rider, week, news):
    skip(rider, week[0])
    if news == "done":
        outcomes.mark_done(rider.athlete, week[0].pk, 60, None, rider.origin)
    else:
        rider.check_in(sick=True)
    rider.work()
    assert rider.athlete.changes.get(is_cap=False).state == "superseded"


def test_a_walk_does_not_show_that_a_ride_was_missed(rider, week):
    rider.go_to("19:00", 1)
    rider.upload(csv([{"date": rider.day(), "sport": "walk", "minutes": 20}]))
    rider.work()
    assert (rider.gates(), rider.athlete.changes.count()) == (["may_be_unsynced"], 0)


def test_nothing_is_moved_onto_a_capped_day(rider, week):
    monday = rider.plan("endurance", 60, 6)
    rider.go_to("08:00", 1)
    rider.check_in(fatigue=5)
    skip(rider, week[0])
    assert rider.athlete.changes.get(is_cap=False).items.get().workout == monday


def test_done_never_takes_another_workouts_activity_and_any_sport_can_join_it(rider):
    _, evening = rider.plan("threshold", 60), rider.plan("endurance", 60)
    rider.upload(fit_writer.ride(rider.origin.now - dt.timedelta(hours=3), power=[240, 250]))
    outcomes.mark_done(rider.athlete, evening.pk, 60, 3, rider.origin)
    rider.upload(fit_writer.ride(rider.origin.now - dt.timedelta(hours=1), sport="running"))
    assert [a.sport for a in rider.athlete.activities.order_by("start")] == ["cycling", "running"]
