from athletes.models import Scope
from tests.web.api.app import App, error_of

WEEK = {"weekly_minutes": [0, 60, 90, 60, 0, 180, 120]}
CLUB_RIDE = {"name": "Club ride", "weekday": 5, "time": "09:00", "sport": "cycling", "minutes": 150}


def fondo(rider, **more):
    course = {"event": "gran_fondo", "distance_km": 120, "climbing_m": 1500}
    return {"name": "Lakes", "date": str(rider.day(30)), **course, **more}


def test_a_goal_is_added_once_replaced_and_removed(rider, app):
    goal = app.post("goals", **fondo(rider, minutes=200)).json()
    assert [(leg["sport"], leg["minutes"]) for leg in goal["legs"]] == [("cycling", 200)]
    assert goal["gain_needed"] > 0.1
    assert error_of(app.post("goals", **fondo(rider))) == (409, "refused")
    assert error_of(app.post("goals", **fondo(rider, event="fondo"))) == (422, "invalid")

    changed = app.send("put", f"goals/{goal['id']}", **fondo(rider, target_fitness=70)).json()
    assert (changed["minutes"], changed["target_fitness"]) == (None, 70)
    assert app.get("goals").json() == {"goals": [changed]}
    assert app.send("delete", f"goals/{goal['id']}").status_code == 204
    assert app.get("goals").json() == {"goals": []}


def test_the_week_and_its_commitments_read_back_as_sent(app):
    lately = {"running": {"weekly_minutes": 120, "sessions": 3, "longest": 50}}
    week = WEEK | {"evening_minutes": [0, 30, 0, 0, 0, 0, 0], "recent_training": lately}
    app.send("patch", "availability", **week)
    pk = app.post("commitments", **CLUB_RIDE).json()["id"]
    app.send("put", f"commitments/{pk}", **CLUB_RIDE, is_hard=True)
    found = app.send("patch", "availability", pool_days=[1]).json()
    assert found.items() >= (week | {"pool_days": [1]}).items()
    [ride] = found["commitments"]
    assert ride.items() >= {"id": pk, **CLUB_RIDE, "is_hard": True, "learned_from": 0}.items()
    app.send("delete", f"commitments/{pk}")
    assert app.get("availability").json()["commitments"] == []


def test_a_preview_is_the_season_that_building_gives_and_stores_nothing(rider, app):
    app.post("goals", **fondo(rider))
    entries, preview = len(rider.log()), app.post("season/preview", **WEEK).json()
    assert (len(rider.log()), app.get("season").json()["weeks"]) == (entries, [])
    assert len(preview["weeks"]) == 5
    assert app.post("season", **WEEK).json() == preview


def test_race_day_gives_a_pulse_only_to_a_token_that_may_read_health_values(rider, app):
    path = f"goals/{app.post('goals', **fondo(rider)).json()['id']}/race-day"
    [whole], [plain] = (a.get(path).json()["plan"]["legs"] for a in (app, App(rider, Scope.READ)))
    assert all(target["heart_rate"] and target["output"] for target in whole["targets"])
    assert plain["targets"] == [target | {"heart_rate": None} for target in whole["targets"]]
    assert whole["splits"][-1] == {"km": 120, "seconds": whole["seconds"]}
    rider.go_to("08:00", 31)
    assert app.get(path).json()["result"]["seconds"] is None
