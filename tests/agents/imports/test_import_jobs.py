import datetime as dt

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.imports import importer, lifecycle, report
from tests import fit_writer
from tests.agents.imports.archives import PowerCut, zipped
from tests.rider import NOW, csv
from training import activities
from training.files import sources, walk

RIDES = {f"{n}.fit": fit_writer.ride(NOW - dt.timedelta(n), seconds=60) for n in range(1, 8)}


def cut_power(monkeypatch, module, name, on_call):
    """Returns the list of calls, which goes on growing after the cut."""
    real, calls = getattr(module, name), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == on_call:
            raise PowerCut
        return real(*arguments)

    monkeypatch.setattr(importer, "SLICE", 2)
    monkeypatch.setattr(module, name, failing)
    return calls


def upload(rider, *files):
    uploads = [SimpleUploadedFile(f"upload-{n}", data) for n, data in enumerate(files)]
    return lifecycle.queue_uploads(rider.athlete, uploads, rider.origin)


@pytest.mark.both_databases
def test_a_job_that_died_goes_on_from_its_last_slice_and_deletes_the_upload(rider, monkeypatch):
    batch = upload(rider, b"", zipped(RIDES), csv([{"date": rider.day(), "hrv": 60}]))
    decoded = cut_power(monkeypatch, walk, "read_fit", on_call=6)
    with pytest.raises(PowerCut):
        rider.work()
    assert 0 < rider.athlete.activities.count() < 7
    assert sources.upload_folder(batch.pk).exists()

    rider.work()
    assert len(decoded) <= 7 + 3
    assert [(each.added, each.skipped) for each in report.reports_of(batch)] == [(0, 0)] + [
        (1, 0)
    ] * 8
    (entry,) = rider.log("import")
    assert entry.summary.startswith("Imported 7 activities and 1 day of wellness from 9 files.")
    assert (entry.actor.role, entry.surface) == ("athlete", "web")
    assert not sources.upload_folder(batch.pk).exists()


def test_a_list_cut_off_half_way_is_finished_and_counted_in_full(rider, monkeypatch):
    batch = upload(rider, csv([{"date": rider.day(-n), "load": 50} for n in range(1, 8)]))
    cut_power(monkeypatch, activities, "prepare", on_call=6)
    with pytest.raises(PowerCut):
        rider.work()
    rider.work()
    assert [(each.added, each.skipped) for each in report.reports_of(batch)] == [(7, 0)]
    assert rider.athlete.activities.count() == 7


def test_an_interrupted_command_is_logged_and_can_be_run_again(rider, monkeypatch):
    cut_power(monkeypatch, walk, "read_fit", on_call=6)
    with pytest.raises(PowerCut):
        rider.upload(zipped(RIDES))
    assert (
        "Imported 5 activities from 5 files. The import was interrupted" in rider.log()[-1].summary
    )
    assert [each.added for each in rider.upload(zipped(RIDES))] == [0, 0, 0, 0, 0, 1, 1]


def test_a_killed_command_gets_its_entry_from_a_job(rider, monkeypatch):
    cut_power(monkeypatch, walk, "read_fit", on_call=6)
    with monkeypatch.context() as killed, pytest.raises(PowerCut):
        killed.setattr(lifecycle, "close_import", lambda *_, **__: None)
        rider.upload(zipped(RIDES))
    rider.work()
    assert rider.log("import") == []
    rider.clock.shift(lifecycle.GIVE_UP_AFTER)
    rider.work()
    assert "interrupted" in rider.log("import")[0].summary


def test_a_job_that_gives_up_closes_its_import_and_deletes_the_upload(rider, monkeypatch):
    batch = upload(rider, zipped(RIDES))
    monkeypatch.setattr(activities, "store", lambda *_: 1 / 0)
    for _ in range(6):
        rider.work()
        rider.clock.shift(dt.timedelta(hours=1))
    batch.refresh_from_db()
    assert (batch.interrupted, sources.upload_folder(batch.pk).exists()) == (True, False)


def test_a_switch_from_sdnn_to_a_ring_does_not_look_like_a_change_in_recovery(rider):
    rider.upload(csv([{"date": rider.day(-n), "hrv_sdnn": 90 + n % 3} for n in range(7, 37)]))
    oura = "date,Sleep Score,Average HRV,Lowest Resting Heart Rate,Readiness Score\n"
    oura += "".join(f"{rider.day(-n)},80,{40 + n % 3},50,80\n" for n in range(8))
    rider.upload(oura.encode())
    decision = rider.decision()
    hrv = decision.signals[0]
    assert (decision.verdict, hrv.value, hrv.baseline, hrv.source) == ("GO", 40, 41, "oura")
