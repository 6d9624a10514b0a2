import datetime as dt

import pytest
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from agents.jobs import worker
from agents.readiness.current import safety_advice
from athletes.consent import has_consent
from athletes.models import Lane
from tests import fit_writer
from tests.rider import NOW, csv, now_is
from tests.web.pages.samples import HOSTILE, SETTINGS


def test_today_shows_the_call_the_proposal_the_audit_and_the_chart(rider, owner):
    rider.overreached()
    rider.proposal()
    rider.run("audit")
    page = owner.get("/").text
    for text in (
        "MODIFY",
        "36 ms",
        "VO2max · 75 min",
        'value="approve"',
        "Read the audit",
        "chart-data",
    ):
        assert text in page
    assert "saved to a folder" in page


def test_today_polls_only_while_the_coach_is_about_to_answer(rider, owner):
    rider.check_in(soreness=2)
    assert "hx-trigger" in owner.get("/").text
    rider.clock.shift(dt.timedelta(minutes=5))
    assert "running late" in owner.get("/").text
    rider.work()
    assert "hx-trigger" not in owner.get("/").text


def test_pages_poll_until_a_new_ride_is_debriefed(rider, owner):
    rider.upload(fit_writer.ride(NOW - dt.timedelta(hours=1), seconds=1800))
    worker.work(rider.athlete.pk, Lane.DECIDING)
    pages = ["/", reverse("activity", args=[rider.athlete.activities.get().pk])]
    assert all("hx-trigger" in owner.get(page).text for page in pages)

    # As when it waits behind a long import.
    rider.clock.shift(dt.timedelta(minutes=5))
    assert not any(words in owner.get("/").text for words in ("hx-trigger", "running late"))
    rider.work()
    for page in pages:
        assert 'class="card debrief"' in owner.get(page).text
        assert "hx-trigger" not in owner.get(page).text


def test_advice_only_mode_shows_the_advice_beside_the_workout(rider, owner):
    rider.use_mode("recommend")
    rider.plan("vo2max", 75)
    rider.slept_badly()
    rider.run()
    assert "suggests <strong>Recovery · 45 min" in owner.get("/").text


def test_an_ill_athlete_is_prompted_with_the_box_already_ticked(rider, owner):
    assert 'name="sick" id="id_sick">' in owner.get("/").text
    owner.post("/check-in/", {"pain": "none", "fever": "on"})
    rider.go_to("08:00", 1)
    page = owner.get("/")
    assert "Are you still ill?" in page.text
    assert 'name="sick" id="id_sick" checked' in page.text
    owner.post("/check-in/", {"pain": "none", "sleep_hours": 8, "soreness": 1})
    assert safety_advice(rider.athlete, rider.day()) == []


def test_upload_reports_on_each_file(rider, owner):
    ride = fit_writer.ride(NOW - dt.timedelta(1), seconds=60)
    files = [SimpleUploadedFile("ride.dat", ride), SimpleUploadedFile("notes.fit", b"hello")]
    report = owner.post("/import/", {"files": files}).url
    assert "Waiting to start" in owner.get(report).text
    rider.work()
    assert owner.get(report, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    page = owner.get(report).text
    assert "Imported 1 activity from 2 files. 1 file could not be used." in page
    assert "notes.fit" in page


def test_adding_and_editing_a_workout(rider, owner):
    form = {"kind": "tempo", "minutes": 80, "date": rider.day(2), "time": "07:15"}
    assert "between 1 and" in owner.post("/workouts/new/", form | {"minutes": ""}).text
    owner.post("/workouts/new/", form)
    workout = rider.athlete.workouts.get()
    owner.post(f"/workouts/{workout.pk}/edit/", form | {"minutes": 50, "revision": 1})
    assert now_is(workout) == ("tempo", 50)
    assert [entry.summary for entry in rider.log("plan_edit")] == [
        "Planned Tempo · 80 min on Thu 5 March at 07:15.",
        "Changed to Tempo · 50 min on Thu 5 March at 07:15.",
    ]


def test_an_edit_from_a_stale_page_is_shown_what_changed(rider, owner):
    workout, change = rider.proposal()
    rider.answer(change, "approve")
    form = {"kind": "vo2max", "minutes": 80, "date": rider.day(), "revision": 1}
    page = owner.post(f"/workouts/{workout.pk}/edit/", form)
    assert "has just become Recovery" in page.text
    assert (now_is(workout), page.context["form"]["revision"].value()) == (("recovery", 45), 2)


def test_a_manual_activity_is_scored_in_the_athletes_units(rider, owner):
    rider.set(units="imperial")
    owner.post("/settings/thresholds/", {"measure": "pace", "value": "6:15", "since": rider.day()})
    form = {"sport": "running", "minutes": 60, "date": rider.day(), "distance": 60 / (7 + 49 / 60)}
    page = owner.post("/activities/new/", form, follow=True).text
    run = rider.athlete.activities.get()
    assert (round(run.load), run.load_source) == (64, "pace")
    assert "7.7 mi" in page
    assert "has not come yet" in owner.post("/activities/new/", form | {"date": rider.day(1)}).text


def test_settings_and_consent_are_saved_and_logged(rider, owner):
    form = SETTINGS | {"mode": "auto", "morning_time": "05:45"}
    assert "Tick this" in owner.post("/settings/", form).text
    owner.post("/settings/", form | {"automatic_changes": "on"})
    assert rider.log("settings")[-1].summary == "Settings changed: mode, morning call."
    assert has_consent(rider.athlete, "automatic_changes")

    owner.post("/privacy/consent/", {"purpose": "automatic_changes", "answer": "withdraw"})
    assert rider.log("consent")[-1].summary.startswith("Consent withdrawn")
    assert rider.athlete.consents.get(purpose="automatic_changes").revoked_at == NOW


def test_the_recheck_window_can_be_changed(rider, owner):
    owner.post("/settings/", SETTINGS | {"recheck_from": "08:30", "recheck_until": "12:00"})
    rider.athlete.refresh_from_db()
    assert (rider.athlete.recheck_from, rider.athlete.recheck_until) == (
        dt.time(8, 30),
        dt.time(12),
    )


@pytest.mark.parametrize(
    ("url", "form", "message"),
    [
        ("/settings/", SETTINGS | {"audit_time": "05:00"}, "later than the morning call"),
        ("/settings/", SETTINGS | {"weekly_hours": "nan"}, "Enter a number"),
        (
            "/settings/thresholds/",
            {"measure": "ftp", "value": "9000", "since": "2026-01-01"},
            "700 W",
        ),
        (
            "/settings/thresholds/",
            {"measure": "max_hr", "value": "150", "since": "2026-01-01"},
            "below max",
        ),
        ("/settings/", SETTINGS | {"recheck_until": "09:00"}, "later than they begin"),
        ("/workouts/new/", {"kind": "tempo", "minutes": 60, "date": "9999-12-31"}, "2100"),
        ("/check-in/", {"pain": "none", "soreness": 9}, "valid choice"),
    ],
)
def test_bad_input_names_the_cause_and_stores_nothing(rider, owner, url, form, message):
    before = len(rider.log())
    assert message in owner.post(url, form).text
    assert len(rider.log()) == before


def test_names_stay_text_on_every_page_and_in_email(rider, owner):
    workout = rider.plan("vo2max", 75, name=HOSTILE)
    rider.upload(csv([{"date": rider.day(-1), "name": HOSTILE, "load": 50}]))
    goal = {"kind": "race", "priority": "A", "name": HOSTILE, "date": rider.day(2)}
    owner.post("/plan/goals/new/", goal)
    rider.slept_badly()
    rider.work()
    pages = [
        "/",
        "/plan/",
        "/plan/month/",
        "/plan/setup/",
        "/activities/",
        "/log/",
        f"/log/?q={HOSTILE}",
        f"/workouts/{workout.pk}/",
    ]
    pages += [
        f"/log/{rider.log('readiness')[0].id}/",
        f"/activities/{rider.athlete.activities.get().pk}/",
    ]
    for page in pages:
        text = owner.get(page).text
        assert ("&lt;script&gt;" in text, HOSTILE in text) == (True, False), page
    assert HOSTILE not in mail.outbox[0].alternatives[0].content


def test_unticking_illness_is_enough_without_javascript(rider, owner):
    rider.check_in(sick=True, fever=True)
    rider.go_to("08:00", 1)
    owner.post("/check-in/", {"pain": "none", "fever": "on"})
    assert safety_advice(rider.athlete, rider.day()) == []


def test_advice_that_was_turned_down_stays_in_view_and_can_be_taken(rider, owner):
    workout, change = rider.proposal()
    rider.answer(change, "reject")
    assert "suggests <strong>Recovery · 45 min" in owner.get("/").text
    url = f"/workouts/{workout.pk}/take-advice/"
    assert "no longer stands" in owner.post(url, {"workout": "Rest"}, follow=True).text
    owner.post(url, {"workout": "Recovery · 45 min"})
    assert (now_is(workout), rider.log()[-1].actor.role) == (("recovery", 45), "athlete")
