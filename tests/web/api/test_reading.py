import json

from agents.operations import agent_actions
from agents.operations.personal import ReportIllness
from athletes.models import Scope
from athletes.transactions import atomic_for
from ops.management import documents
from tests.rider import Rider
from tests.web.api.app import App, error_of, proposed_ftp
from tests.web.coach.coach import Coach


def test_today_is_empty_until_there_is_a_call(app):
    response = app.get("today")
    assert "no-store" in response["Cache-Control"]
    assert response.json() == {
        "date": "2026-03-03",
        "verdict": None,
        "call": None,
        "advice": [],
        "workouts": [],
        "changes": [],
    }


def test_rows_are_those_that_the_commands_print(app, rider):
    rider.rode([50, 60])
    workout, change = rider.proposal()
    athlete, day = rider.athlete, rider.day()
    log = json.loads(json.dumps(documents.log(athlete, day)))

    assert app.get("log").json()["entries"] == log
    assert app.get("wellness").json()["days"] == documents.wellness_days(athlete, day)
    for served, printed in [
        (app.get("activities").json()["activities"], documents.activities(athlete, day)),
        (app.get("plan").json()["workouts"], documents.planned(athlete, day)),
    ]:
        assert served and all(a.items() >= b.items() for a, b in zip(served, printed, strict=True))

    today = app.get("today").json()
    assert today["call"] in log and today["verdict"] == today["call"]["detail"]["verdict"] != "GO"
    assert [each["id"] for each in today["workouts"] + today["changes"]] == [workout.pk, change.pk]


def test_health_values_need_their_own_scope(app, rider):
    rider.proposal()
    rider.check_in(sick=True, fever=True, red_flags=("chest_pain",))
    rider.run()
    plain = App(rider, Scope.READ)
    for path in ("today", "log", "changes"):
        assert "36 ms" in app.get(path).text
        assert not [word for word in ("36 ms", "chest", "fever") if word in plain.get(path).text]
    today = plain.get("today").json()
    assert today["verdict"] == "REST" and "see a doctor" in today["advice"][0]
    assert today["call"]["detail"]["receipt"] is None


def test_the_cursor_walks_the_log_either_way_and_finds_what_is_new(app, rider):
    def walk(**query):
        page = app.get("log", limit=2, **query).json()
        seen = [entry["seq"] for entry in page["entries"]]
        return seen + (walk(**query | {"cursor": page["cursor"]}) if page["has_more"] else [])

    every = [entry.seq for entry in rider.log()]
    assert len(every) > 2 and walk() == every and walk(order="newest") == every[::-1]
    nothing_new = {"entries": [], "cursor": every[-1], "has_more": False}
    assert app.get("log", cursor=every[-1]).json() == nothing_new
    rider.check_in()
    assert walk(cursor=every[-1]) == [every[-1] + 1]


def test_dates_bound_a_list_and_nobody_else_is_in_it(app, rider, clock):
    for offset in (0, 1, 2):
        rider.plan("endurance", 60, offset)
    Rider("bob", clock).plan("tempo", 60, 1)
    chosen = app.get("plan", **{"from": rider.day(1), "to": rider.day(1)}).json()["workouts"]
    assert [(each["date"], each["workout"]) for each in chosen] == [("2026-03-04", "endurance")]


def test_every_error_has_one_shape(app, monkeypatch):
    bad_date = app.get("plan", to="1772496000")
    assert error_of(bad_date) == (422, "invalid")
    assert [each["field"] for each in bad_date.json()["error"]["fields"]] == ["to"]
    assert error_of(app.get("")) == error_of(app.post("nothing")) == (404, "not_found")
    assert error_of(app.post("today")) == (405, "method_not_allowed")
    for path, kind in [("check-in", "application/json"), ("imports", "multipart/form-data")]:
        assert error_of(app.client.post(f"/api/v1/{path}", "{", kind)) == (400, "malformed")
    monkeypatch.setattr("web.api.reading.current_call", None)
    assert error_of(app.get("today")) == (500, "server_error")


def test_an_illness_cannot_be_read_between_the_lines(app, rider):
    turn = rider.athlete.turns.create(at=rider.origin.now, question="I am ill")
    with atomic_for(rider.athlete, rider.origin) as tx:
        agent_actions.relay(tx, ReportIllness(fever=True), turn, key="chat")
    rider.go_to("08:00", 1)
    rider.run()
    rider.go_to("08:00", 1)
    rider.check_in(sick=False)
    rider.plan("vo2max", 75)
    rider.run()

    def told(app):
        text = " ".join(app.get(path, limit=200).text for path in ("log", "actions", "changes"))
        return {clue for clue in ("check_in", "coach_action", "comeback") if clue in text}

    assert len(told(app)) == 3
    assert told(App(rider, Scope.READ)) == set()


def test_a_supervised_athlete_is_offered_no_reply_that_would_be_refused(app, rider):
    Coach("kim", rider)
    rider.use_mode("supervised")
    proposed_ftp(rider)
    assert [each["replies"] for each in app.get("actions").json()["actions"]] == [[]]
