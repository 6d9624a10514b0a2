"""Workouts as text."""

from athletes.models import Scope
from tests.web.api.app import App, error_of
from tests.written import FIVE_BY_FOUR, efforts


def test_the_library_is_written_read_and_emptied(app):
    first, again = (app.post("library", text=FIVE_BY_FOUR, name="Hills") for _ in range(2))
    row = first.json()
    assert (first.status_code, row["kind"], row["text"]) == (201, "vo2max", FIVE_BY_FOUR)
    assert app.get("library").json() == {"workouts": [row]} == {"workouts": [again.json()]}
    changed = app.send("put", f"library/{row['id']}", text="- 40m 80%", sport="running").json()
    assert (changed["key"], changed["sport"], changed["minutes"]) == (row["key"], "running", 40)
    assert app.send("delete", f"library/{row['id']}").status_code == 204
    assert app.get("library").json() == {"workouts": []}


def test_a_day_takes_steps_once(rider, app):
    body = {"text": FIVE_BY_FOUR, "date": str(rider.day(2)), "time": "18:00"}
    row = app.post("workouts", **body).json()
    assert app.get("plan").json() == {"workouts": [row]}
    assert error_of(app.post("workouts", **body)) == (409, "refused")
    assert efforts(rider.athlete.workouts.get().current) == [(240, 1.15)] * 5


def test_a_faulty_line_is_named_and_writing_needs_its_scope(rider, app):
    response = app.post("library", text="- 10m 60%\n- hard 115%")
    assert error_of(response) == (409, "refused")
    assert response.json()["error"]["message"].startswith("Line 2")
    reader = App(rider, Scope.READ)
    assert error_of(reader.post("library", text=FIVE_BY_FOUR)) == (403, "forbidden")
