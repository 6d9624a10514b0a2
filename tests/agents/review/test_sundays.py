"""The review as the real scheduler writes and sends it."""

import datetime as dt
import re

import pytest
from django.core import mail

from agentlog import triggers
from agentlog.models import AgentLogEntry, Chain, EntryContent
from agentlog.reading import read
from agents.account import retention, service_data
from agents.llm import gates
from agents.planning import goals
from agents.services.catalogue import INTEGRATIONS
from athletes import api_tokens, coaches
from tests.agents.planning.scenes import ride_as_planned, with_season
from tests.agents.review.weeks import did, make_fit, prose, reviews_mailed, untidy_week
from tests.rider import csv, steady_nights
from tests.untidy import live_until
from tests.web.pages.charts import words
from training.models import Recording, WellnessDay


@pytest.fixture
def fit(rider):
    make_fit(rider)
    return rider


def sunday_evening(rider):
    rider.go_to("20:00", 6 - rider.day().weekday())
    rider.tick()
    return rider.log("weekly_review")[-1]


def test_an_untidy_week_is_told_once_and_each_reader_gets_only_their_part(rider, owner, slack, sms):
    untidy_week(rider)
    (entry,), (message,) = rider.log("weekly_review"), reviews_mailed()
    assert message.subject == "The week from Mon 2 March: Lighter than planned"
    assert prose(entry) == [
        "You did 3 of your 4 workouts, and trained for 5 h against 6 h planned.",
        "Tuesday’s threshold session moved to Wednesday, "
        "and nothing came in for Thursday’s endurance session.",
        "Soigneur changed Friday’s VO2max session to a recovery session "
        "because you were not ready for more.",
        "Fitness eased from 50 to 48, with little fatigue left from training (form +6).",
        "HRV was down (52 ms, usually 60 ms), "
        "and resting heart rate was up (53 bpm, usually 50 bpm).",
        "The week ahead has 2 workouts, 4 h in all, "
        "with a threshold session on Tuesday and a long session on Saturday.",
    ]
    assert all(sentence in message.body for sentence in prose(entry))

    for text in (slack.texts[-1], sms.texts[-1]):
        assert "3 of your 4 workouts" in text and "The week ahead" in text
        assert not re.search("HRV|heart|not ready|hash", text)
    row = AgentLogEntry.objects.get(pk=entry.id)
    for_token = read(row, api_tokens.WITHOUT_BIOMETRICS).text()
    assert "3 of your 4" in for_token and not re.search("HRV|heart|not ready| ms", for_token)
    assert "weekly_review" not in coaches.CALLS

    page = owner.get("/review/")
    change = rider.athlete.changes.get(state="applied", day=rider.day(-2))
    assert f"/log/{change.entry_id}/" in page.text and "HRV is 36 ms" in words(page)
    assert all(sentence in words(page) for sentence in prose(entry))
    planned, done = re.search(
        r"Planned (.+?) [,(].*?Done (.+?) [,(]", words(owner.get("/plan/"))
    ).groups()
    assert f"Time {done} of {planned}" in words(page)

    rider.run("weekly")
    live_until(rider, "12:00", 1)
    assert (len(rider.log("weekly_review")), len(reviews_mailed())) == (1, 1)
    assert "Read the weekly review" in words(owner.get("/"))
    live_until(rider, "08:00", 1)
    assert "Read the weekly review" not in words(owner.get("/"))

    rider.consent("biometrics", False)
    assert "HRV is" not in words(owner.get("/review/?day=2026-03-08"))
    retention.delete_wellness(rider.athlete, rider.origin)
    assert not rider.log("weekly_review")[0].is_intact


def test_a_season_ridden_as_planned_gets_the_purpose_of_the_week_ahead(rider):
    with_season(rider)
    for _ in range(6):
        live_until(rider, "18:00")
        ride_as_planned(rider)
        live_until(rider, "05:00", 1)
    (entry,) = rider.log("weekly_review")
    assert "On Tuesday Soigneur planned the weeks ahead" in entry.text()
    assert re.fullmatch(r"The week ahead has \d workouts.*\. [A-Z].{20,}\.", prose(entry)[-1])


def test_sundays_ride_uploaded_on_monday_shows_on_the_page(fit, owner):
    fit.plan("endurance", 60, 3)
    fit.plan("long", 180, 5)
    did(fit, 60, 46, 0)
    fit.go_to("18:00", 3)
    did(fit, 60, 46)
    entry = sunday_evening(fit)
    assert prose(entry)[0].startswith("You have done 1 of your 2 workouts")
    assert prose(entry)[1].startswith("Nothing has come in yet for Sunday’s long session")

    fit.go_to("09:00", 1)
    did(fit, 180, 139, -1)
    assert "You did both workouts, and trained for 5 h against 4 h" in words(owner.get("/review/"))


def test_a_workout_done_across_the_weeks_edge_counts_once(fit, owner):
    fit.plan("long", 180, 5)
    fit.go_to("18:00", 6)
    did(fit, 180, 139)
    assert "Sunday’s long session moved to the Monday after." in words(owner.get("/review/"))
    this_week = words(owner.get(f"/review/?day={fit.day()}"))
    assert "You caught up on the week before on Monday." in this_week
    assert "Sunday’s workout" in this_week and "Unplanned" not in this_week


def test_it_comes_late_if_the_site_was_down_on_sunday(fit):
    fit.plan("endurance", 60, 3)
    live_until(fit, "18:00", 3)
    did(fit, 60, 46)
    fit.go_to("09:00", 4)
    live_until(fit, "10:00")
    (entry,) = fit.log("weekly_review")
    assert (entry.about, len(reviews_mailed())) == (dt.date(2026, 3, 8), 1)
    assert entry.summary == "The week from Mon 2 March: every workout done."


def test_running_it_midweek_does_not_use_up_the_weeks_review(fit):
    did(fit, 60, 46)
    fit.run("weekly")
    assert fit.log("weekly_review") == []
    assert prose(sunday_evening(fit))[0] == "With nothing planned, you trained once, 1 h in all."


def test_it_can_be_turned_off_and_is_still_written(fit, submit):
    did(fit, 60, 46)
    submit("messages", by_email="on")
    assert not sunday_evening(fit).content.mark and reviews_mailed() == []


def test_an_illness_comes_first_and_no_gaps_are_listed(fit, slack):
    for day in (0, 2, 3, 5):
        fit.plan("endurance", 60, day)
    did(fit, 60, 46)
    fit.go_to("08:00", 1)
    fit.check_in(sick=True)
    fit.go_to("08:00", 3)
    fit.check_in()
    fit.go_to("12:00", 1)
    did(fit, 60, 46)
    said = prose(sunday_evening(fit))
    assert said[0] == "You were ill from Wednesday to Friday, so there is nothing to make up."
    assert "othing came in" not in " ".join(said)
    assert "of your 4 workouts" in slack.texts[-1] and " ill" not in slack.texts[-1]


def test_a_week_that_was_cut_back_is_not_called_complete(fit):
    fit.use_mode("auto")
    fit.plan("endurance", 60)
    fit.plan("threshold", 60, 1)
    did(fit, 60, 46)
    fit.go_to("06:10", 1)
    fit.check_in(pain="acute")
    fit.tick()
    entry = sunday_evening(fit)
    assert entry.summary.endswith("an easier week, as advised.")
    assert prose(entry)[0].startswith("You did the one workout that stayed in the plan")
    assert "changed Wednesday’s threshold session to a rest day" in prose(entry)[1]


@pytest.mark.parametrize("answers", [["reject"], ["approve", "undo"]])
def test_a_change_that_did_not_stand_is_left_out(fit, owner, answers):
    _, change = fit.proposal()
    for answer in answers:
        fit.answer(change, answer)
    assert "Soigneur changed" not in words(page := owner.get("/review/"))
    assert "What changed" not in page.text and "VO2max · 75 min" in words(page)


def test_a_race_and_a_holiday_are_named(fit, owner):
    fit.plan("endurance", 60, 4)
    did(fit, 120, 170)
    owner.post(f"/activities/{fit.athlete.activities.latest('date').pk}/workout/", {"was": "race"})
    goals.add_time_off(fit.athlete, fit.day(2), fit.day(12), 0, "", fit.origin)
    entry = sunday_evening(fit)
    assert entry.summary.endswith("a race week.")
    assert prose(entry)[:2] == [
        "With time off from Thursday to Sunday, you trained once, 2 h in all.",
        "You raced on Tuesday.",
    ]
    assert prose(entry)[-1] == "The week ahead is time off."
    assert sunday_after(fit).outcome["gate"] == "time_off" and len(reviews_mailed()) == 1


def sunday_after(rider):
    rider.go_to("08:00", 1)
    return sunday_evening(rider)


@pytest.mark.parametrize("answer", [None, "not_syncing"])
def test_a_silence_gets_none_unless_it_is_only_unsynced(fit, owner, answer):
    for day in range(6):
        fit.plan("endurance", 60, day)
    live_until(fit, "12:00", 4)
    if answer:
        owner.post(f"/questions/{fit.athlete.questions.get().pk}/", {"answer": answer})
    entry = sunday_evening(fit)
    if answer:
        assert "is not syncing" in reviews_mailed()[0].body and "Fitness " not in str(prose(entry))
    else:
        assert (entry.outcome["gate"], reviews_mailed()) == ("silence", [])
        assert "Read the weekly review" not in words(owner.get("/"))


def test_no_plan_and_no_training_gets_none_but_every_week_has_a_page(rider, owner):
    assert "no training has come in so far" in words(owner.get("/review/"))
    assert sunday_evening(rider).outcome["gate"] == "nothing_to_review" and not mail.outbox
    for day in ("2025-01-01", "2027-01-01", "0001-01-01", "soon"):
        page = owner.get("/review/", {"day": day})
        assert "Nothing was planned, and no training has come in." in words(page)
        assert ("Next week" in page.text) == (day == "2025-01-01")


def test_recovery_needs_consent_and_a_ring_is_kept_from_the_model(fit):
    did(fit, 60, 46)
    fit.go_to("08:00", 5)
    fit.upload(csv(steady_nights(fit.day(), 40)))
    WellnessDay.objects.update(source="oura_api")
    entry = sunday_evening(fit)
    assert "HRV, resting heart rate and sleep stayed around your usual." in prose(entry)
    for_model = read(AgentLogEntry.objects.get(pk=entry.id), gates.audience_for(fit.athlete))
    assert "HRV" not in for_model.text() and "trained once" in for_model.text()

    fit.consent("biometrics", False)
    fit.go_to("12:00", 6)
    did(fit, 60, 46)
    fit.consent("biometrics", True)
    fit.upload(csv(steady_nights(fit.day(), 6)))
    fit.consent("biometrics", False)
    later = sunday_evening(fit)
    assert "trained once" in later.text() and "HRV" not in later.text()


def test_it_is_erased_with_the_service_that_its_rides_came_from(fit):
    did(fit, 60, 46)
    service = INTEGRATIONS["intervals"]
    Recording.objects.filter(date=fit.day()).update(source=service.source)
    assert sunday_evening(fit).is_intact
    service_data.erase(fit.athlete, service, fit.origin)
    assert not fit.log("weekly_review")[0].is_intact


def test_the_link_under_it_exposes_a_log_that_was_cut_short(committed, fit, owner):
    did(fit, 60, 46)
    entry = sunday_evening(fit)
    link = re.search(r"unchanged: (\S+)", reviews_mailed()[0].body)[1]
    assert "Your log is unchanged" in words(owner.get(link))
    assert "A hash has 64 characters" in words(owner.get(link[:-1]))

    triggers.drop()
    EntryContent.objects.filter(entry__seq__gte=entry.seq).delete()
    AgentLogEntry.objects.filter(seq__gte=entry.seq).delete()
    Chain.objects.update(length=entry.seq - 1, head=AgentLogEntry.objects.latest("seq").hash)
    assert "No entry of yours has this hash" in words(owner.get(link))
