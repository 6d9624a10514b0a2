import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.llm.gates import ALLOWED_SOURCES
from athletes.models import Scope
from tests.rider import Rider, csv, now_is
from tests.web.api.app import App, error_of, proposed_ftp
from training import wellness


def test_an_upload_is_queued_and_reports_on_each_file(app, rider):
    ride = SimpleUploadedFile("ride.csv", csv([{"date": rider.day(-1), "load": 80}]))
    queued = app.upload(ride, SimpleUploadedFile("empty.fit", b""))
    assert (queued.status_code, queued.json()["state"]) == (202, "running")
    rider.work()

    path = f"imports/{queued.json()['id']}"
    report = app.get(path).json()
    good, bad = report["files"]
    assert report["state"] == "finished" and good["added"] == 1 and bad["error"]
    assert app.get("activities").json()["activities"][0]["load"] == 80
    assert rider.log("import")[-1].surface == "api"
    assert error_of(App(rider, Scope.UPLOAD).get(path)) == (404, "not_found")
    assert error_of(app.upload()) == (422, "invalid")


def test_wellness_adds_up_and_a_repeat_changes_nothing(app, rider):
    def send(**values):
        return app.post("wellness", date="2026-03-03", **values).json()["result"]

    assert [send(hrv=61.5), send(resting_hr=48), send(hrv=61.5)] == ["added", "updated", "skipped"]
    day = rider.athlete.wellness.get()
    assert day.values == {"hrv": 61.5, "resting_hr": 48} and day.source not in ALLOWED_SOURCES
    assert [entry.surface for entry in rider.log("sync")] == ["api", "api"]


def test_wellness_that_is_sent_changes_the_call(app, rider):
    rider.slept(-1, hrv=60, resting_hr=50)
    assert rider.decision().verdict == "GO"
    app.post("wellness", date="2026-03-03", sick=True)
    rider.go_to("11:00")
    rider.work()
    assert app.get("today").json()["verdict"] != "GO"


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("wellness", {"date": "2026-03-03", "hrv": 900}, "hrv"),
        ("wellness", {"date": "2026-03-03", "hrv": float("nan")}, "hrv"),
        ("wellness", {"date": "2026-03-03", "rmssd": 60}, "rmssd"),
        ("wellness", {"date": "2026-02-30", "hrv": 60}, "date"),
        ("check-in", {"pain": "none"}, "sick"),
        ("check-in", {"pain": "none", "sick": False, "soreness": 6}, "soreness"),
        ("check-in", {"pain": "none", "sick": True, "red_flags": ["sad"]}, "red_flags.0"),
    ],
)
def test_a_bad_value_is_named_and_nothing_is_stored(app, rider, path, body, field):
    response = app.post(path, **body)
    assert error_of(response) == (422, "invalid")
    assert response.json()["error"]["fields"][0]["field"] == field
    assert not rider.athlete.wellness.exists()


def test_wellness_is_refused_from_the_future_and_without_consent(app, rider):
    assert error_of(app.post("wellness", date="2026-03-05", hrv=60)) == (409, "refused")
    rider.consent("biometrics", False)
    for response in (
        app.post("wellness", date="2026-03-03", hrv=60),
        app.post("check-in", sick=False, pain="none"),
    ):
        assert error_of(response) == (409, "refused") and "consent" in response.text
    assert not rider.athlete.wellness.exists()


def test_a_red_flag_means_ill_and_is_answered_with_advice(app, rider):
    answer = app.post("check-in", sick=False, pain="none", red_flags=["chest_pain"]).json()
    assert "doctor" in " ".join(answer["advice"])
    assert wellness.current_symptoms(rider.athlete, rider.day()).illness.red_flags
    assert rider.log("check_in")[-1].surface == "api"


def test_a_proposal_is_approved_once_and_can_be_undone(app, rider, clock):
    workout, change = rider.proposal()
    path = f"changes/{change.pk}"
    assert app.get("changes").json()["changes"][0]["replies"] == ["approve", "reject"]
    assert error_of(App(Rider("bob", clock)).post(f"{path}/approve")) == (404, "not_found")

    approved = app.post(f"{path}/approve").json()
    after = approved["items"][0]["after"]
    assert (approved["state"], approved["replies"]) == ("approved", ["undo"])
    assert now_is(workout) == (after["workout"], after["minutes"]) != ("vo2max", 75)
    assert error_of(app.post(f"{path}/reject")) == (409, "refused")

    assert app.post(f"{path}/undo").json()["state"] == "undone"
    assert now_is(workout) == ("vo2max", 75)
    decisions = rider.log("adaptation_decision")
    assert [(each.surface, each.actor.role) for each in decisions] == [("api", "athlete")] * 2


@pytest.mark.parametrize("steps", [{"reject": "rejected"}, {"approve": "done", "undo": "undone"}])
def test_the_coachs_other_actions_are_answered_alike(app, rider, clock, steps):
    path = f"actions/{proposed_ftp(rider).pk}"
    assert "300" in app.get("actions").json()["actions"][0]["entry"]["summary"]
    assert error_of(App(Rider("bob", clock)).post(f"{path}/approve")) == (404, "not_found")
    assert {reply: app.post(f"{path}/{reply}").json()["state"] for reply in steps} == steps
    assert error_of(app.post(f"{path}/approve")) == (409, "refused")
    assert rider.log("coach_action")[-1].surface == "api"
