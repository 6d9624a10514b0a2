"""An activity with no start time, beside another of that day and about that length."""

import datetime as dt

import pytest
from django.urls import reverse

from agents.planning import outcomes
from tests import fit_writer
from tests.rider import NOW, csv
from training import duplicates, plan

QUESTION = "Is this the same activity twice?"


def commute(rider, minutes=45):
    rider.upload(fit_writer.ride(NOW - dt.timedelta(hours=1), seconds=60 * minutes, power=144))


def typed(rider, owner, **fields):
    form = {"date": rider.day(), "sport": "cycling", "minutes": 50} | fields
    return owner.post(reverse("add_activity"), form, follow=True).text


def loads(rider):
    return sorted(round(activity.load) for activity in rider.athlete.activities.all())


def answer(rider, owner, **fields):
    address = reverse("answer_match", args=[duplicates.questions(rider.athlete).get().pk])
    for _ in range(2):
        page = owner.post(address, fields, follow=True)
    assert page.status_code == 200 and QUESTION not in page.text + owner.get("/").text


@pytest.mark.parametrize(("fields", "after"), [({}, [25, 80]), ({"same": ""}, [25])])
@pytest.mark.parametrize("typed_first", [False, True])
def test_a_typed_ride_is_not_swallowed_by_a_commute(rider, owner, typed_first, fields, after):
    if typed_first:
        typed(rider, owner, load=80)
    commute(rider)
    if not typed_first:
        page = typed(rider, owner, load=80)
        assert QUESTION in page and "Activity saved" not in page

    assert loads(rider) == [25, 80] and QUESTION in owner.get("/").text
    answer(rider, owner, **fields)
    assert loads(rider) == after


@pytest.mark.parametrize(("fields", "count"), [({}, 2), ({"same": ""}, 1)])
def test_a_likely_match_counts_once_while_it_is_asked_about(rider, owner, fields, count):
    commute(rider)
    assert QUESTION in typed(rider, owner, minutes=45) and loads(rider) == [25]
    answer(rider, owner, **fields)
    assert len(loads(rider)) == count


def test_a_typed_time_leaves_nothing_to_ask(rider, owner):
    commute(rider)
    assert QUESTION not in typed(rider, owner, time="07:00") and loads(rider) == [25]
    assert QUESTION not in typed(rider, owner, time="18:00", load=80) and loads(rider) == [25, 80]


def test_a_file_that_fits_a_workout_marked_done_asks_nothing(rider):
    outcomes.mark_done(rider.athlete, rider.plan("endurance", 45).pk, 45, None, rider.origin)
    commute(rider, 46)
    assert loads(rider) == [25] and not duplicates.questions(rider.athlete)


def test_a_workout_stays_done_when_its_entry_is_merged_away(rider, owner):
    commute(rider, 20)
    workout = rider.plan("vo2max", 75)
    outcomes.mark_done(rider.athlete, workout.pk, 75, None, rider.origin)
    short, entry = rider.athlete.activities.order_by("moving_s")
    owner.post(reverse("merge_activities", args=[short.pk, entry.pk]))
    workout.refresh_from_db()
    assert plan.pairs(rider.athlete, [workout])[workout.pk].parts == (short,)


def test_a_row_with_no_time_and_another_load_is_kept_apart(rider):
    commute(rider)
    (report,) = rider.upload(csv([{"date": rider.day(), "minutes": 47, "load": 80}]))
    assert loads(rider) == [25, 80] and "Both count until you say" in report.replaced[0]


def test_deleting_one_of_the_two_ends_the_question(rider, owner):
    commute(rider)
    typed(rider, owner, load=80)
    owner.post(reverse("delete_activity", args=[rider.athlete.activities.earliest("pk").pk]))
    assert loads(rider) == [80] and not duplicates.questions(rider.athlete)


def test_an_answer_on_today_stays_on_today(rider, owner):
    commute(rider)
    assert 'name="next"' not in typed(rider, owner, load=80)
    assert 'name="next" value="/"' in owner.get("/").text.partition(QUESTION)[2].split("</form>")[0]
    address = reverse("answer_match", args=[duplicates.questions(rider.athlete).get().pk])
    assert owner.post(address, {"next": "/"}).url == "/"
