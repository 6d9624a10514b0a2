import io
import json
import zipfile

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from agentlog import renumbering
from agentlog.content import Actor, Origin, statement
from agentlog.kinds import Kind
from agentlog.verify import first_fault
from agents.account.moving import archive
from agents.operations import agent_actions
from agents.planning import goals
from athletes import api_tokens, coach_links, coaches, startup
from athletes.consent import has_consent
from athletes.models import Athlete, Purpose, Scope
from athletes.transactions import atomic_for
from tests.agents.account.moving.checks import every_page_loads, lived, rider_of, site
from tests.agents.account.scenes import dump, exported, unzipped
from tests.released.test_exports import printed
from tests.rider import Rider, kinds, now_is
from training import plan

pytestmark = pytest.mark.both_databases

FIRST_ID = 1000


@pytest.fixture
def path(tmp_path):
    return tmp_path / "export.zip"


@pytest.fixture
def files(db, clock):
    with site(FIRST_ID):
        return unzipped(exported(lived("ada", clock)))


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as target:
        for name, data in files.items():
            target.writestr(name, data)
    return path


def edited(files, table, **values):
    name = f"records/{table}.jsonl"
    rows = [json.loads(line) | values for line in files[name].splitlines()]
    return files | {name: "\n".join(map(json.dumps, rows))}


def moved(path, clock, *flags):
    said = printed("import_account", path, *flags)
    return rider_of(Athlete.objects.get(username=said["name"]), clock)


def refusal(path, *flags):
    startup.check()
    before = dump()
    with pytest.raises(CommandError) as refused:
        call_command("import_account", path, *flags)
    assert dump() == before
    return str(refused.value)


def test_it_prints_a_link_that_works_and_says_what_stayed_behind(files, path, client):
    out, err = io.StringIO(), io.StringIO()
    call_command("import_account", zipped(path, files), "--json", stdout=out, stderr=err)
    said = json.loads(out.getvalue())
    assert said.keys() == {"name", "link"} and said["name"] == "ada"
    assert 'name="password1"' in client.get(said["link"], follow=True).text
    assert "coaches and connections did not come along" in err.getvalue()
    assert "Left out" not in err.getvalue()


def test_old_entries_act_on_her_rows_and_not_on_those_that_have_their_ids(
    files, path, clock, client
):
    with site(FIRST_ID):
        bea = lived("bea", clock)
        beas = [now_is(each) for each in bea.athlete.workouts.order_by("pk")]
        ada = moved(zipped(path, files), clock)
        today, later = ada.athlete.workouts.order_by("pk")
        assert ada.log(Kind.PROPOSED_ADAPTATION)[-1].outcome["workout"] == today.pk
        pages = every_page_loads(client, ada.athlete)
        theirs = [reverse("import_report", args=[each.pk]) for each in bea.athlete.imports.all()]
        theirs += [reverse("workout", args=[each.pk]) for each in bea.athlete.workouts.all()]
        assert [each for each in theirs if f'"{each}"' in pages] == []

        ada.answer(change := ada.athlete.changes.get(), "approve")
        assert now_is(today) != ("vo2max", 75)
        ada.answer(change, "undo")
        agent_actions.answer(ada.athlete, ada.athlete.agent_actions.get().pk, "undo", ada.origin)
        assert [now_is(today), now_is(later)] == [("vo2max", 75), ("endurance", 90)]
        assert [now_is(each) for each in bea.athlete.workouts.order_by("pk")] == beas
        assert first_fault(ada.athlete.chain) is None


def test_a_run_with_the_id_of_an_old_one_still_makes_its_call(files, path, clock):
    with site(FIRST_ID):
        ada = moved(zipped(path, files), clock)
        ada.go_to("08:00", 1)
        assert Kind.READINESS in kinds(ada.run())


@pytest.mark.parametrize(
    ("written", "here"),
    [
        ("repair:missed:7:1", "repair:missed:70:1"),
        ("repair:missed:8", "repair:missed:entry-5"),
        ("run:7:0:call", "run:call:entry-5"),
        ("something-new:7", "something-new:entry-5"),
        ("wording:7", "wording:7"),
        ("reminder:2026-03-03", "reminder:2026-03-03"),
    ],
)
def test_a_key_follows_its_row_or_is_retired(written, here):
    assert renumbering.in_key(written, 5, renumbering.by({"workout": {"7": 70}})) == here


def test_coaches_secrets_and_the_old_sites_consents_stay_behind(db, clock, path):
    with site(FIRST_ID):
        coach, ada = Rider("cy", clock).athlete, Rider("ada", clock)
        token, now = coach_links.invite_coach(ada.athlete, True, ada.origin), ada.origin.now
        coach_links.accept_athlete(coach_links.open_invitation(token, coach, now), coach, now)
        with atomic_for(ada.athlete, Origin(Actor("coach", coach.pk), "coach_site", now)) as tx:
            tx.log(Kind.COACHING, statement("Well done."))
        ada.set(mode="supervised")
        ada.consent("language_model", True)
        api_tokens.make(ada.athlete, "Phone", Scope.values, ada.origin)
        goals.set_feed(ada.athlete, True, ada.origin)
        path.write_bytes(exported(ada))
    with site(FIRST_ID):
        assert Rider("stranger", clock).athlete.pk == coach.pk
        ada = moved(path, clock)
        athlete = ada.athlete
        assert set(map(coaches.named_in, ada.log(Kind.COACHING))) - {None} == {"a former coach"}
        assert not (athlete.coach_links.exists() or athlete.api_tokens.exists())
        assert (athlete.mode, plan.settings_of(athlete).feed_secret) == ("preview", None)
        assert has_consent(athlete, Purpose.BIOMETRICS)
        assert not has_consent(athlete, Purpose.LANGUAGE_MODEL)


def test_an_edited_export_grants_no_rights_and_reaches_nobody_else(files, path, clock):
    bea = lived("bea", clock)
    own_id, entry = json.loads(files["records/athlete.jsonl"])["id"], bea.log()[-1]
    files = edited(files, "athlete", is_staff=True, is_superuser=True, password="md5$a$b")
    files = edited(files, "workout", entry_id=entry.id)
    files = edited(files, "threshold", athlete_id=bea.athlete.pk)
    rights = {"id": 1, "athlete_id": own_id, "permission_id": 1}
    files["records/athlete_user_permissions.jsonl"] = json.dumps(rights)
    ada = moved(zipped(path, files), clock).athlete
    assert not (ada.is_staff or ada.is_superuser or ada.has_usable_password())
    assert not ada.user_permissions.exists()
    assert {each.entry for each in ada.workouts.all()} == {None}
    assert bea.athlete.thresholds.count() == 2


def test_a_taken_name_or_address_is_refused_and_another_can_be_given(files, path, clock):
    Rider("Ada", clock)
    assert "The name ada is taken" in refusal(zipped(path, files))
    assert "already uses ada@example.org" in refusal(path, "--name", "ada2")
    assert "valid username" in refusal(path, "--name", "a da")
    ada = moved(path, clock, "--name", "ada2", "--email", "Two@example.org").athlete
    assert (ada.username, ada.email) == ("ada2", "two@example.org")
    assert "already on this site, as ada2" in refusal(path, "--name", "ada3", "--email", "")


def test_a_faulty_export_is_refused_with_its_cause_and_leaves_nothing(files, path, monkeypatch):
    log, manifest = files["agent-log.jsonl"], json.loads(files["records/manifest.json"])
    activity = next(name for name in files if name.startswith("data/activities/"))
    later = json.dumps(manifest | {"migrations": [["agents", "9999_future"]]})
    faults = {
        "has content that was edited": {"agent-log.jsonl": log.replace(b"Consent", b"Content")},
        "cut short": {"agent-log.jsonl": log[: len(log) // 2]},
        "migration agents.9999_future": {"records/manifest.json": later},
        "unknown here, gadget": {"records/gadget.jsonl": '{"id": 1}'},
        "workout.colour is unknown": edited(files, "workout", colour="red"),
        "line 1 of records/workout.jsonl": {"records/workout.jsonl": "[]"},
        "part of the export is damaged": {activity: files[activity][:-9]},
        "should hold one athlete": {"records/athlete.jsonl": ""},
        "is not a time zone": edited(files, "athlete", timezone="Mars/Olympus"),
        "at most 200 characters": edited(files, "workout", name="x" * 201),
        "date: It is of the wrong type": edited(files, "workout", date=3),
        "No site could have stored": edited(files, "athlete", last_morning="9999-12-31"),
        "cannot be read": edited(files, "workout", planned={"kind": "rest"}),
        "cannot be stored": edited(files, "threshold", measure="ftp", sport=""),
        "holds what Soigneur cannot use": edited(
            files, "agentaction", operation="set_ftp", arguments=[]
        ),
        "The export is too large": {"data/zeros.json": bytes(65 * 1024**2)},
    }
    for cause, changed in faults.items():
        assert cause in refusal(zipped(path, files | changed))

    without = {name: data for name, data in files.items() if name != activity}
    assert f"{activity} is missing" in refusal(zipped(path, without))
    assert "use import_files" in refusal(zipped(path, {"ride.fit": "x"}))
    assert "No such file" in refusal(path.with_name("absent.zip"))
    whole = zipped(path, files).read_bytes()
    for data in (b"", whole[:-200], whole[:-9000] + bytes(500) + whole[-8500:], whole[500:]):
        path.write_bytes(data)
        assert "The export is damaged" in refusal(path)
    monkeypatch.setattr(archive, "MOST_HELD_BYTES", len(log))
    assert "over the limit of 1 GB" in refusal(zipped(path, files))
