"""An athlete moves twice, and is the same each time."""

import json
import re

import pytest

from agentlog.kinds import Kind
from agentlog.verify import first_fault
from agents.account import personal_data as agents
from agents.account.moving import tables
from agents.account.moving.importing import import_account
from agents.debrief import due
from agents.planning import goals
from athletes import personal_data as athletes
from athletes.models import Job
from athletes.ownership import rows_of
from ops.demo import story
from ops.management.base import by_operator
from tests.agents.account.moving.checks import every_page_loads, lived, rider_of, site
from tests.agents.account.scenes import curve, exported, ride, unzipped
from tests.released.test_exports import printed
from tests.rider import NOW
from training import personal_data as training
from training import plan, plan_templates

FIRST_IDS = (70_000_000, 80_000_000, 90_000_000)
AN_ID = re.compile(r"(?<![\w.])-?[789]0\d{6}(?![\w.])")
# What the new site decides, or works out afresh. Other tests say how.
MAY_DIFFER = {
    "athlete": ("date_joined", "last_login", "next_tick_at"),
    "consent": ("revoked_at",),
    "debrief": ("digest", "pairing"),
    "recording": ("batch_id",),
}


def test_a_table_that_moves_is_exported_and_needs_none_that_stays():
    withheld = agents.WITHHELD | athletes.WITHHELD | training.WITHHELD
    assert {model.__name__ for model in tables.owned().values()} >= tables.LEFT_BEHIND
    for model in tables.carried().values():
        needed = {parent for key, parent in tables.parents_of(model).items() if not key.null}
        assert model.__name__ not in withheld
        assert needed <= {*tables.carried(), "agentlogentry"}, model


def test_the_demo_with_every_kind_of_entry_and_table(
    db, clock, client, settings, monkeypatch, tmp_path
):
    settings.DEMO, path = True, tmp_path / "export.zip"
    monkeypatch.setattr(story, "zone_name", lambda: "UTC")
    with site(FIRST_IDS[0]):
        rider = rider_of(story.live_through(NOW, lambda _: None), clock)
        settings.DEMO = False
        fill_the_other_tables(rider)
        empty = [n for n, model in tables.carried().items() if not rows_of(rider.athlete, model)]
        assert not empty, "Give the athlete a row in each table that moves."
        path.write_bytes(exported(rider))
        before = everything(rider, path)
    moves_twice(path, before, clock, client)


@pytest.mark.both_databases
def test_a_few_days(db, clock, client, tmp_path):
    path = tmp_path / "export.zip"
    with site(FIRST_IDS[0]):
        rider = lived("ada", clock)
        goals.plan_for(rider.athlete, rider.day(30), {"weekly_minutes": [60] * 7}, rider.origin)
        fill_the_other_tables(rider)
        path.write_bytes(exported(rider))
        before = everything(rider, path)
    moves_twice(path, before, clock, client)


def moves_twice(path, before, clock, client):
    for first_id in FIRST_IDS[1:]:
        with site(first_id):
            rider = rider_of(import_account(path, by_operator()).athlete, clock)
            path.write_bytes(exported(rider))
            after = everything(rider, path)
            assert after.keys() == before.keys()
            for name, lines in before.items():
                assert after[name][: len(lines)] == lines, name
                assert len(after[name]) == len(lines) or name in ("log", "readings", "keys")
            assert first_fault(rider.athlete.chain) is None
            if first_id == FIRST_IDS[-1]:
                every_page_loads(client, rider.athlete)
                carries_on(rider)


def fill_the_other_tables(rider):
    athlete, origin, day = rider.athlete, rider.origin, rider.day
    ride(rider, -1)
    rider.write("- 10m 60%\n- 20m 90%", "Mine")
    monday = day(-day().weekday())
    plan_templates.add(athlete, plan_templates.weeks_of(athlete, monday, 1, "A week"))
    club = {"name": "Club", "weekday": 5, "sport": "cycling", "minutes": 90}
    goals.save_commitment(athlete, club, origin)
    goals.add_time_off(athlete, day(20), day(21), 0, "Wedding", origin)
    goals.add_restriction(athlete, "running", day(), day(3), origin)
    goals.mark_priority_week(athlete, day(8), True, origin)
    rider.work()


def everything(rider, path):
    """With each id as its row's place in its table, or as gone. Any other site's id stands out."""
    athlete, places = rider.athlete, {}
    own = {name: rows_of(athlete, model) for name, model in tables.carried().items()}
    for name, rows in (own | {"entry": athlete.chain.entries}).items():
        ids = rows.order_by("pk").values_list("pk", flat=True)
        places |= {str(pk): f"<{name} {n}>" for n, pk in enumerate(ids)}

    def plain(value):
        def place(found):
            is_gone = found[0][0] in ("-", str(athlete.pk)[0])
            return places.get(found[0], "<gone>" if is_gone else found[0])

        return AN_ID.sub(place, json.dumps(value, default=str, sort_keys=True))

    files = unzipped(path.read_bytes())
    found = {"log": files["agent-log.jsonl"].splitlines()[:-1], "curve": list(curve(rider))}
    for name in tables.carried():
        rows = map(json.loads, files.get(f"records/{name}.jsonl", b"").splitlines())
        found[name] = [plain(comparable(name, row)) for row in rows]
    found["data"] = [json.loads(text) for name, text in files.items() if name.startswith("data/")]
    found["readings"] = [plain([e.actor, e.outcome, e.content.receipt]) for e in rider.log()]
    keys = athlete.chain.entries.order_by("seq").values_list("key", flat=True)
    found["keys"] = [names_a_row(plain(key)) for key in keys]
    found["replays"] = [printed("replay", athlete.username)]
    span = plan.span(athlete, rider.day(-40), rider.day())
    found["debriefs hold"] = [due.holds(each, span) for each in athlete.debriefs.order_by("pk")]
    return found


def comparable(name, row):
    if rests_on := name == "agentaction" and row["arguments"].get("rests_on"):
        row["arguments"]["rests_on"] = list(rests_on)
    return {key: value for key, value in row.items() if key not in MAY_DIFFER.get(name, ())}


def names_a_row(key):
    """Such a key must name the same row afterwards. Any other must at least name none."""
    assert not AN_ID.search(key)
    return key if "<" in key and "<gone>" not in key else None


def carries_on(rider):
    written = len(rider.log())
    rider.tick()
    assert not {Kind.POST_WORKOUT, Kind.PLAN_REGENERATION} & {e.kind for e in rider.log()[written:]}
    rider.wait(days=1, hours=2)
    assert not Job.objects.exclude(error="").exists()
    assert rider.log(Kind.READINESS)[-1].about == rider.day()
    assert first_fault(rider.athlete.chain) is None
