import datetime as dt
import gzip
import io
import random
import zipfile

import pytest

from tests import fit_writer, xml_writers
from tests.agents.imports.archives import zipped
from tests.rider import NOW
from training.files import limits, walk
from training.files.walk import Span, Walker

PHOTO = b"\xff\xd8\xff\xe0" + bytes(range(256)) * 20


def ride(days_ago, **options):
    return fit_writer.ride(NOW - dt.timedelta(days_ago), **{"seconds": 120, **options})


def walked(data, **options):
    return list(Walker(NOW.date(), **options).walk("a", io.BytesIO(data), Span()))


def error_of(data):
    return str(walked(data)[-1].error)


def test_one_bad_member_stops_nothing(rider):
    members = {
        "1.fit.gz": gzip.compress(ride(1)),
        "2.fit": b"",
        "3.tcx": b"   " + xml_writers.tcx(NOW - dt.timedelta(2)),
        "4.gpx.gz": gzip.compress(xml_writers.gpx(NOW - dt.timedelta(3))),
    }
    reports = rider.upload(zipped(members))
    assert [(report.file, report.added, report.error) for report in reports] == [
        ("file-0/1.fit.gz", 1, None),
        ("file-0/2.fit", 0, "The file is empty."),
        ("file-0/3.tcx", 1, None),
        ("file-0/4.gpx.gz", 1, None),
    ]


def test_nested_archives_are_read_and_their_clutter_gets_one_line(rider):
    inner = zipped({"a.fit": ride(1), "b.fit": ride(2), "__MACOSX/._a.fit": b"\0"})
    outer = {"DI_CONNECT/Uploaded/Part1.zip": inner, "me.jpg": PHOTO, "user.json": b'{"id": 1}'}
    *rides, note = rider.upload(zipped(outer))
    assert [report.file for report in rides] == [
        f"file-0/DI_CONNECT/Uploaded/Part1.zip/{n}.fit" for n in "ab"
    ]
    assert (note.error, note.warnings) == (
        None,
        ["Passed over 2 files of other sorts, such as me.jpg and user.json."],
    )
    assert rider.log("import")[0].summary == "Imported 2 activities from 2 files."


@pytest.mark.parametrize(
    "members", [{}, {"me.jpg": PHOTO}, {"export/workout-routes/a.gpx": xml_writers.gpx(NOW)}]
)
def test_an_archive_with_nothing_for_us_says_so(rider, members):
    (report,) = rider.upload(zipped(members))
    assert "holds no activities" in report.error


def test_a_members_name_is_only_ever_text(rider):
    (report,) = rider.upload(zipped({"../../evil\x1b[2J.fit": ride(1)}))
    assert (report.file, report.added) == ("file-0/../../evil?[2J.fit", 1)


def test_a_cut_short_gzip_gives_the_ride_so_far_but_never_half_a_table():
    (found,) = walked(gzip.compress(ride(1, seconds=3600, power=range(100, 400)))[:-3000])
    assert found.contents[0].warnings
    assert 1000 < found.contents[0].activities[0].moving_s < 3600
    assert "cut short" in error_of(gzip.compress(b"date,hrv\n" + b"2026-01-01,62\n" * 9)[:-9])


def test_damage_and_passwords_are_named():
    archive = zipped({"a.fit": ride(1)}, zipfile.ZIP_STORED)
    locked = bytearray(archive)
    locked[archive.rindex(b"PK\x01\x02") + 8] |= 1
    assert "cut short" in error_of(archive[:-30])
    assert "damaged" in error_of(archive[:200] + b"\0\1\2" + archive[203:])
    assert "password" in error_of(bytes(locked))
    assert "unusual" in error_of(zipped({"a.fit": ride(1)}, zipfile.ZIP_BZIP2))


def test_nesting_is_limited():
    data = ride(1)
    for _ in range(limits.MAX_NESTING):
        data = zipped({"z": data})
    assert walked(data)[0].contents
    assert "3 levels" in error_of(zipped({"z": data}))


def test_a_bomb_is_refused_before_any_of_it_is_read(monkeypatch):
    monkeypatch.setattr(limits, "ALWAYS_ALLOWED_BYTES", limits.MB)
    progress = []
    (found,) = walked(zipped({"a": bytes(8 * limits.MB)}), on_progress=progress.append)
    assert ("500 times" in str(found.error), progress) == (True, [])
    assert "500 times" in error_of(gzip.compress(gzip.compress(b"<gpx>" + b" " * 8 * limits.MB)))


@pytest.mark.parametrize("count", [11, 100])
def test_too_many_members_are_refused_at_once(monkeypatch, count):
    monkeypatch.setattr(limits, "MAX_MEMBERS", 10)
    (found,) = walked(zipped({str(n): ride(1) for n in range(count)}))
    assert "limit of 10 files" in str(found.error)


def test_a_file_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1000)
    assert "larger than the limit" in error_of(ride(1))


def test_a_fault_in_a_reader_costs_only_its_own_file(monkeypatch):
    monkeypatch.setattr(walk, "read_xml", lambda _: 1 / 0)
    broken, whole = walked(zipped({"a": xml_writers.tcx(NOW), "b": ride(1)}))
    assert ("ZeroDivisionError" in str(broken.error), bool(whole.contents)) == (True, True)


def test_progress_runs_from_nothing_to_everything():
    progress = []
    inner = zipped({str(n): ride(n) for n in range(5)})
    walked(zipped({"a": ride(9), "z": inner}), on_progress=progress.append)
    assert progress[0] < 0.5
    assert max(progress) == pytest.approx(1)


@pytest.mark.parametrize("rounds", [400, pytest.param(20_000, marks=pytest.mark.full)])
def test_a_mangled_archive_never_raises(rounds, caplog):
    chance = random.Random(rounds)
    whole = zipped(
        {"a.gz": gzip.compress(ride(1, seconds=40)), "z": zipped({"b": ride(2, seconds=40)})}
    )
    for _ in range(rounds):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 4)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        assert all(found.error or found.contents for found in walked(bytes(data)))
    assert not caplog.records
