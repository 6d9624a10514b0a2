import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from agents import memory
from agents.imports import lifecycle
from agents.llm.gates import ALLOWED_SOURCES
from agents.planning import goals
from athletes.models import Athlete, Measure
from athletes.thresholds import set_threshold
from ops.management import documents
from tests.agents.account.scenes import curve, exported, ride, unzipped
from tests.rider import Rider, csv
from training import manual, wellness
from training.models import Recording, Season

NAMES = ["=1+1", "'=quoted", "＝wide", "-20 °C, «froid»"]


@pytest.fixture
def newcomer(clock, db):
    return Rider("bea", clock, weekly_hours=12)


@pytest.fixture
def history(rider):
    rider.set(starting_fitness=47.5)
    set_threshold(rider.athlete, Measure.FTP, 180, rider.day(-30), rider.origin)
    rider.rode([60, 0, 85.25], until=-5)
    ride(rider, -2)
    ride(rider, 0, watts=300)
    edited = rider.athlete.activities.earliest("date")
    edit = manual.Edit("Hills", "running", rider.day(-9), 1800, 6, 99, "Windy")
    manual.edit_activity(rider.athlete, edited.pk, edit, rider.origin)
    rider.upload(csv([{"date": rider.day(-1), "hrv": 55.5, "temperature": -0.3}]))
    rider.check_in(soreness=2, sick=True, red_flags=("fainting",))
    rider.plan("tempo", 60, 1, protected=True)
    course = {"event": "gran_fondo", "distance_km": 177, "climbing_m": 5000}
    goals.save_goal(
        rider.athlete, {"name": "Marmotte", "date": rider.day(90), **course}, rider.origin
    )


def shown(rider):
    views = (documents.activities, documents.wellness_days, documents.planned)
    streams = Recording.objects.filter(activity__athlete=rider.athlete).order_by("date")
    return [
        *(view(rider.athlete, rider.day()) for view in views),
        list(streams.values_list("source", "streams", "activity__edits", "activity__notes")),
        list(rider.athlete.wellness.order_by("date").values_list("source", "values")),
        list(rider.athlete.goals.values_list("name", "date", "event", "distance_km", "climbing_m")),
        list(rider.athlete.workouts.values_list("protected")),
    ]


@pytest.mark.both_databases
@pytest.mark.parametrize("ftp", [None, 250, 400])
def test_the_command_s_export_gives_a_new_account_the_same_curve(
    rider, history, newcomer, command, tmp_path, ftp
):
    newcomer.athlete.thresholds.all().delete()
    if ftp:
        set_threshold(newcomer.athlete, Measure.FTP, ftp, rider.day(), newcomer.origin)
    path = tmp_path / "ada.zip"
    assert command("export_account", "ada", path).code == 0
    assert "File exists" in command("export_account", "ada", path).err
    assert path.stat().st_mode & 0o077 == 0

    result = command("import_files", "bea", path)
    assert (result.code, result.err) == (0, "")
    newcomer.work()
    assert len(curve(rider)) == 10 and curve(newcomer) == curve(rider)
    assert shown(newcomer) == shown(rider)
    assert rider.athlete.data_accesses.get().role == "operator"


def test_the_page_s_download_can_be_uploaded_and_undone(rider, history, owner, newcomer):
    data = b"".join(owner.post("/privacy/download/").streaming_content)
    owner.force_login(newcomer.athlete)
    owner.post("/import/", {"files": SimpleUploadedFile("export.zip", data)})
    newcomer.work()
    assert curve(newcomer) == curve(rider) != []

    lifecycle.undo_import(newcomer.athlete, newcomer.athlete.imports.get().pk, newcomer.origin)
    bea = Athlete.objects.get(username="bea")
    assert (bea.starting_fitness, bea.weekly_hours, bea.thresholds.count()) == (None, 12, 2)
    assert not (bea.activities.exists() or bea.wellness.exists() or bea.goals.exists())


def test_an_unzipped_export_imports_as_cleanly(rider, history, newcomer, command, tmp_path):
    for name, data in unzipped(exported(rider)).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    assert command("import_files", "bea", tmp_path).code == 0
    assert shown(newcomer) == shown(rider) and curve(newcomer) == curve(rider)
    assert command("verify_log", "--file", tmp_path / "agent-log.jsonl").code == 0


def test_importing_it_where_it_came_from_changes_nothing(rider, history):
    before = shown(rider)
    assert not any(each.added or each.updated for each in rider.upload(exported(rider)))
    assert shown(rider) == before


@pytest.mark.parametrize("assumed", [None, 33.0])
def test_a_start_that_was_never_stated_comes_back_too(rider, newcomer, assumed):
    rider.rode([60, 70, 80])
    day = rider.day(-9)
    if assumed:
        dates = {"built_on": day, "last_day": day, "assumed_on": day}
        Season.objects.create(athlete=rider.athlete, assumed_fitness=assumed, **dates)
    newcomer.upload(exported(rider))
    assert curve(newcomer) == curve(rider)


@pytest.mark.parametrize("only", [None, "spreadsheets/wellness.csv"])
def test_barred_values_stay_barred(rider, oura, newcomer, only):
    rider.upload(csv([{"date": rider.day(), "hrv": 40}]))
    rider.work()
    data = exported(rider)
    newcomer.upload(unzipped(data)[only] if only else data)
    hrv = {day.source: round(day.values["hrv"]) for day in newcomer.athlete.wellness.all()}
    assert hrv == {"csv": 40, "oura_api": 62} and "oura_api" not in ALLOWED_SOURCES


def test_a_sheet_with_an_unknown_source_is_not_taken_for_the_athlete_s_own(rider):
    rows = [{"date": rider.day(-n), "hrv": 50, "soigneur_source": s} for n, s in enumerate("x-")]
    (report,) = rider.upload(csv(rows))
    assert (report.added, report.skipped) == (1, 1) and "is not one of" in report.warnings[0]


def test_names_stay_text_in_a_spreadsheet_and_come_back_as_they_were(rider, newcomer):
    for offset, name in enumerate(NAMES):
        rider.plan("tempo", 60, offset, name=name)
    sheet = unzipped(exported(rider))["spreadsheets/plan.csv"]
    assert all(f'"\'{name}"' in sheet.decode() for name in NAMES)
    newcomer.upload(sheet)
    assert [workout.name for workout in newcomer.athlete.workouts.order_by("date")] == NAMES


def test_it_holds_the_rest_of_the_account_and_nobody_else_s(rider, history, newcomer):
    memory.add(rider.athlete, "note", "I dislike rain", rider.origin)
    memory.add(newcomer.athlete, "note", "I dislike snow", newcomer.origin)
    files = unzipped(exported(rider))
    assert json.loads(files["records/memory.jsonl"])["text"] == "I dislike rain"
    assert json.loads(files["records/consent.jsonl"])["purpose"] == "biometrics"
    assert json.loads(files["records/athlete.jsonl"])["timezone"] == "Europe/Paris"
    assert not [name for name, data in files.items() if b"snow" in data]


def test_a_part_that_an_editor_has_tidied_is_still_read(rider, newcomer):
    rider.plan("tempo", 60)
    part = json.loads(unzipped(exported(rider))["data/plan/2026.json"])
    tidied = json.dumps(dict(reversed(part.items())), indent=2).encode("utf-8-sig")
    assert newcomer.upload(tidied)[0].added == 1


@pytest.mark.parametrize(
    ("part", "old", "new", "said"),
    [
        ("account", b'export":1', b'export":2', "later version"),
        ("account", b"47.5", b"NaN", "starting_fitness"),
        ("2026-03-03", b'"time":[0,1,', b'"time":[1,1,', "only go forwards"),
        ("2026-03-03", b'"power":[300.0,', b'"power":[', "as long as time"),
        ("2026-03-03", b"}]}]}", b"", "damaged"),
        ("plan", b'"tempo"', b'"nap"', "should be one of"),
        ("wellness", b"55.5", b"5550", "cannot be"),
        ("wellness", b'"ill_since":"2026-03', b'"ill_since":"2026-13', "not a date"),
        ("wellness", b'"niggle":false,', b"", "niggle"),
    ],
)
def test_a_damaged_part_is_named(rider, history, part, old, new, said):
    files = unzipped(exported(rider))
    (data,) = (data for name, data in files.items() if name.startswith("data/") and part in name)
    assert old in data
    (report,) = rider.upload(data.replace(old, new))
    assert said in str([report.error, *report.warnings])


def test_a_service_that_no_reader_names_comes_back_and_ranks_after_the_devices(rider):
    sources = ["apple_health", "newring_api", "garmin", "garmin_api", "csv"]
    for hrv, source in enumerate(sources, 50):
        rider.upload(csv([{"date": rider.day(), "hrv": hrv, "soigneur_source": source}]))
        reports = wellness.Diary(rider.athlete, rider.day(), rider.day()).reports
        assert wellness.preferred(reports, "hrv").source == source
