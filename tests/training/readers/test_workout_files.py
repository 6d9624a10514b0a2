"""Workout files as their makers write them, read through the file walk."""

import datetime as dt
import gzip
import io
import re
import zipfile

import pytest

from tests.fit_writer import BYTE, ENUM, UINT16, UINT32, Field, FitWriter
from training.files.walk import Span, Walker
from training.metrics.thresholds import Thresholds
from training.readers.records import UnrecognisedFile

OWN = Thresholds(ftp=250, lthr=170, max_hr=200, pace=240, swim_pace=100)


def walk(data, name, thresholds=OWN):
    data = data.encode() if isinstance(data, str) else data
    walker = Walker(dt.date(2026, 1, 1), thresholds=thresholds)
    return list(walker.walk(name, io.BytesIO(data), Span()))


def read(data, name="upload", thresholds=OWN):
    (found,) = walk(data, name, thresholds)
    assert found.error is None
    (written,) = found.contents[0].written
    return written


def refusal(data, name="upload"):
    (found,) = walk(data, name)
    assert not isinstance(found.error, UnrecognisedFile)
    return str(found.error)


def figures(written):
    """Seconds, then a range's low and high or a ramp's start and end."""
    return [
        (s.seconds, None) if s.by_feel
        else (s.seconds, s.start, s.end) if s.ramp
        else (s.seconds, s.low, s.high)
        for s in written.session.steps
    ]  # fmt: skip


def zwo(steps, about=""):
    return f"<workout_file>{about}<workout>\n{steps}\n</workout></workout_file>"


def course(rows, header="MINUTES PERCENT", after=""):
    return (
        f"[COURSE HEADER]\n{header}\n[END COURSE HEADER]\n"
        f"[COURSE DATA]\n{rows}\n[END COURSE DATA]\n{after}"
    )


def step(ending=0, length=600_000, aim=2, value=0, low=None, high=None, intensity=0, more=()):
    numbers = {2: length, 4: value, 5: low, 6: high}
    enums = {1: ending, 3: aim, 7: intensity}
    return [
        *(Field(number, UINT32, each) for number, each in numbers.items()),
        *(Field(number, ENUM, each) for number, each in enums.items()),
        *more,
    ]


def repeat(first, times):
    return step(6, first, value=times)


def fit(*steps, sport=2, name=b"Hills\0\xff", big_endian=False):
    writer = FitWriter("workout", big_endian=big_endian)
    writer.message(26, [Field(4, ENUM, sport), Field(8, BYTE, name)])
    for index, fields in enumerate(steps):
        writer.message(27, [Field(254, UINT16, index), *fields])
    return writer.finish()


STEADY = '<SteadyState Duration="600" Power="0.7"/>'


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ('<steadystate DURATION="180.00002" power ="0,85"/>', [(180, 0.85, 0.85)]),
        ("<SolidState Duration='60'Power='85%'></SolidState>", [(60, 0.85, 0.85)]),
        ('<SteadyState Duration="60" PowerLow="0.8" PowerHigh="1"/>', [(60, 0.8, 1)]),
        ('<SteadyState Duration="60" PowerLow="0.8" PowerHigh="0"/>', [(60, 0.8, 0.8)]),
        ('<SteadyState Duration="60" Power=".7" PowerLow=".5" PowerHigh=".6"/>', [(60, 0.7, 0.7)]),
        ('<SteadyState Duration="60" Zone="2"/>', [(60, 0.56, 0.75)]),
        ('<Ramp Duration="6e+001" PowerLow="1.5e-008" PowerHigh="7E-1"/>', [(60, 0, 0.7)]),
        ('<Warmup Duration="60" Power="0.5"/>', [(60, 0.5, 0.5)]),
        ('<Ramp Duration="60" PowerLow="1.1" PowerHigh="0.9"/>', [(60, 1.1, 0.9)]),
        ('<Cooldown Duration="60" PowerLow="0.7" PowerHigh="0.3"/>', [(60, 0.7, 0.3)]),
        ('<Cooldown Duration="60" PowerLow="0.3" PowerHigh="0.7"/>', [(60, 0.7, 0.3)]),
        ('<Freeride Duration="60" Power="0.5"/><MaxEffort Duration="9"/>', [(60, None), (9, None)]),
        (
            '<IntervalsT Repeat="2" OnDuration="40" OffDuration="20" OnPower="1.2" OffPower="0"/>',
            [(40, 1.2, 1.2), (20, 0, 0)] * 2,
        ),
        (
            '<IntervalsT OnDuration="40" OffDuration="20" PowerOnLow="1.4" PowerOnHigh="1.6" '
            'PowerOffZone="1"/>',
            [(40, 1.4, 1.6), (20, 0.45, 0.55)],
        ),
        ('<IntervalsT Repeat="2" OnDuration="40" OffDuration="0" OnPower="1"/>', [(40, 1, 1)] * 2),
        (f'<!-- {STEADY} -->{STEADY}<gameplayevent duration="5"/>', [(600, 0.7, 0.7)]),
    ],
)
def test_it_reads_each_zwift_step(steps, expected):
    assert figures(read(zwo(steps))) == expected


def test_it_keeps_a_zwift_workouts_words_cadence_and_roles():
    steps = """<Warmup Duration="300" PowerLow="0.4" PowerHigh="0.7">
      <textevent timeoffset="5" message="Spin & keep HR <130"/>
      <TextEvent TimeOffset="5" message="ok"/>
      <textevent timeoffset="280" message="Get ready"/></Warmup>
    <IntervalsT Repeat="3" OnDuration="240" OffDuration="120" OnPower="1.15" OffPower="0.5"
      CadenceLow="95" CadenceHigh="105" CadenceResting="85">
      <textevent timeoffset="720" message="Last one"/></IntervalsT>
    <Warmup Duration="120" PowerLow="0.9" PowerHigh="1.2"/>
    <Cooldown Duration="300" PowerLow="0.6" PowerHigh="0.4"/>"""
    about = "<name>Ups & downs &#233;</name><description><![CDATA[<5 & hard]]></description>"
    written = read(zwo(steps, about).encode("utf-16"))
    first, on, off, *_, last_on, _, ramp, end = written.session.steps
    assert (written.name, written.session.purpose) == ("Ups & downs é", "<5 & hard")
    assert (first.label, last_on.label) == ("Spin & keep HR <130 ok", "Last one")
    assert (on.cadence, off.cadence, written.kind) == ((95, 105), (85, 85), "vo2max")
    roles = [each.role for each in (first, on, off, ramp, end)]
    assert roles == ["warmup", "work", "recovery", "work", "cooldown"]
    assert written.notes == ("A step keeps only the message that opens it. Left out 1 more.",)


@pytest.mark.parametrize(
    ("stated", "length", "metres", "note"),
    [
        ("time", 800, 0, ""),
        ("Distance", 900, 900, ""),
        ("", 1609, 1609, "metres"),
        ("", 90, 0, "seconds"),
    ],
)
def test_a_zwift_run_goes_by_time_or_distance_and_a_race_pace(stated, length, metres, note):
    about = f"<sportType>run</sportType><durationType>{stated}</durationType>"
    written = read(zwo(f'<SteadyState Duration="{length}" Power="1" pace="1"/>', about))
    (only,) = written.session.steps
    assert (written.sport, only.metres, only.low) == ("running", metres, 1.06)
    assert only.seconds == (round(0.24 * metres / 1.06) or length)
    assert (f"read as {note}" in written.notes[0]) == bool(note)


@pytest.mark.parametrize("pace", ["8268", "-1307163960"])
def test_a_zwift_run_with_no_race_pace_goes_by_threshold(pace):
    steps = f'<SteadyState Duration="90" Power="0.9" pace="{pace}"/>'
    assert figures(read(zwo(steps, "<sportType>run</sportType>"))) == [(90, 0.9, 0.9)]


@pytest.mark.parametrize(
    ("given", "cadence", "notes"),
    [
        ("85-95", (85, 95), 0),
        ("90.0", (90, 90), 0),
        ("0", None, 0),
        ("-1", None, 1),
        ("900", None, 1),
    ],
)
def test_a_faulty_cadence_is_left_out_with_a_note(given, cadence, notes):
    written = read(zwo(f'<SteadyState Duration="60" Power="0.7" Cadence="{given}"/>'))
    assert (written.session.steps[0].cadence, len(written.notes)) == (cadence, notes)


def test_a_run_from_trainingpeaks_goes_by_time_and_threshold():
    steps = '<SteadyState Duration="400" Power="0.9" pace="0"/>'
    written = read(zwo(steps, "<thresholdSecPerKm>270</thresholdSecPerKm>"))
    assert (written.sport, figures(written)) == ("running", [(400, 0.9, 0.9)])


def test_an_ftp_override_fixes_the_watts():
    file = zwo('<SteadyState Duration="600" Power="2"/>', "<ftpOverride>100</ftpOverride>")
    assert figures(read(file)) == [(600, 0.8, 0.8)]
    assert figures(read(file, thresholds=Thresholds())) == [(600, 2, 2)]


def test_a_free_ride_is_a_test_only_if_the_name_says_so():
    steps = f'{STEADY}<FreeRide Duration="1200"/>'
    kinds = [read(zwo(steps, f"<name>{name}</name>")).kind for name in ("FTP test", "Test ride")]
    assert kinds == ["test", "endurance"]


@pytest.mark.parametrize(
    "text",
    [
        course("0.00\t50\n5.00\t75\n5.00\t100\n7.50\t100"),
        course("0 50\n5 75\n5,00 100\n7,5 100", ";MINUTES FTP").lower().replace("\n", "\r"),
        course("0 150\n5 225\n5 300\n5 LAP\n; hard\n7.5 300", 'FTP="300"\nMINUTES  WATTS'),
        course("0 125\n5 187.5\n5 100%\n7.5 100%", "MINUTES WATTS"),
        course("0 0\n0,50\n5,75\n5.01,100\n6,100\n7.5,100", "FTP = 300\nMINUTES PERCENTAGE"),
        course("0 50\n300 75\n301 100\n450 100", "SECONDS PERCENT").encode("utf-16"),
    ],
)
def test_it_reads_a_course_in_watts_or_percent(text):
    assert figures(read(text, "wrong.erg")) == [(300, 0.5, 0.75), (150, 1, 1)]


def test_watts_stay_watts_unless_the_file_says_whose_they_are():
    rows = "0 200\n10 200"
    plain, scaled = (
        read(course(rows, "MINUTES WATTS")),
        read(course(rows, "FTP=200\nMINUTES WATTS")),
    )
    assert (plain.session.steps[0].given.low, plain.session.steps[0].low) == (200, 0.8)
    assert (scaled.session.steps[0].given, scaled.session.steps[0].low) == (None, 1)
    assert "written for an FTP of 200 W" in scaled.notes[0]
    assert "assumed FTP" in read(course(rows, "MINUTES WATTS"), thresholds=Thresholds()).notes[0]


def test_rounded_minutes_do_not_add_up_to_an_error():
    rows = "\n".join(f"{(n + end) / 3:.2f} {50 + n % 2 * 70}" for n in range(90) for end in (0, 1))
    assert {each[0] for each in figures(read(course(rows)))} == {20}


def test_trainerroads_cues_are_kept_and_its_placeholders_are_not():
    header = "DESCRIPTION = A description\nFILE NAME = blah.mrc\nMINUTES PERCENT"
    after = "[COURSE TEXT]\n305\tSit tall\t10\n[END COURSE TEXT]\n[INTERVAL DATA]\n0\t600\tWorkout"
    written = read(course("0 50\n5 50\n5 90\n10 90", header, after), "plans/Bald Knob.MRC")
    assert (written.name, written.session.steps[1].label) == ("Bald Knob", "Sit tall")


@pytest.mark.parametrize(
    ("header", "name", "purpose"),
    [
        ("DESCRIPTION = Up, down,0.9,41. Created by 12.\nFILE NAME = none", "Up, down", ""),
        ("FILE NAME = Hills\nDESCRIPTION = Sit.\nDESCRIPTION = Stand.", "Hills", "Sit. Stand."),
    ],
)
def test_a_course_is_named_and_described_by_its_header(header, name, purpose):
    written = read(course("0 50\n5 50", f"{header}\nMINUTES\tFTP"))
    assert (written.name, written.session.purpose) == (name, purpose)


def test_steps_timed_by_the_clock_are_refused_as_a_workout():
    assert refusal("- 10:00 75%", "a.txt").startswith("Line 1: A step needs a length")


@pytest.mark.parametrize(
    ("fields", "sport", "expected"),
    [
        (step(aim=4, low=1200, high=1250), 2, (600, 0.8, 1)),
        (step(aim=10, low=1000, high=1125), 2, (600, 0, 0.5)),
        (step(aim=7, low=88, high=94), 2, (600, 0.88, 0.94)),
        (step(aim=4, value=3), 2, (600, 0.76, 0.9)),
        (step(aim=1, low=270, high=270), 1, (600, 1, 1)),
        (step(aim=1, low=85, high=85), 1, (600, 1, 1)),
        (step(aim=1, value=2), 1, (600, 0.73, 0.85)),
        (step(1, 100_000, aim=0, low=3333, high=4167), 1, (267, 0.8, 1)),
        (step(aim=0, low=8000, high=9000), 2, (600, None)),
        (step(aim=4, low=1300, high=1320), 1, (600, None)),
        (step(aim=0), 1, (600, None)),
    ],
)
def test_it_reads_each_fit_target(fields, sport, expected):
    for big_endian in (False, True):
        written = read(fit(fields, sport=sport, big_endian=big_endian))
        assert (written.name, figures(written)) == ("Hills", [expected])


def test_fit_repeats_nest():
    cadence = [Field(19, ENUM, 3), Field(21, UINT32, 95), Field(22, UINT32, 105)]
    on, off = step(0, 30_000, 4, 0, 130, 130, more=cadence), step(0, 15_000, intensity=1)
    rest = step(0, 180_000, intensity=4)
    steps = read(fit(step(intensity=2), on, off, repeat(1, 3), rest, repeat(1, 2))).session.steps
    assert [each.seconds for each in steps] == [600, *[*[30, 15] * 3, 180] * 2]
    assert [each.role for each in steps[:3]] == ["warmup", "work", "recovery"]
    assert steps[1].cadence == (95, 105)


def test_it_says_what_it_made_of_fit_steps_with_no_set_length():
    until_pulse = step(11, 2, value=250)
    written = read(fit(step(5, None, intensity=2), step(5, None, intensity=1), step(), until_pulse))
    assert figures(written) == [(600, None), (600, None)]
    assert written.notes == (
        "Step 1 has no set length, and is taken to last 10 min.",
        "Step 2 only waits for the lap button, and is left out.",
        "Step 4 repeats with no set count, so its block comes once.",
    )


def test_an_archive_gives_each_workout_and_passes_over_other_text():
    files = {
        "a/One.zwo": zwo(STEADY),
        "Two.mrc.gz": gzip.compress(course("0 70\n10 70").encode()),
        "Three.fit": fit(step(aim=4, low=70, high=70), name=b"\0"),
        "Four.TXT": "- 10m 70%",
        "README.txt": "Thanks for buying.\nAllow 5 min to install.\n- Unzip\n- Copy",
    }
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    found = walk(data.getvalue(), "pack.zip")
    workouts = {w.name: figures(w) for f in found for c in f.contents for w in c.written}
    assert workouts == {name: [(600, 0.7, 0.7)] for name in ("One", "Two", "Three", "Four")}
    assert [type(each.error) for each in found if each.error] == [UnrecognisedFile]


REFUSED = {
    "Line 2: A step called .*sprint": zwo(f'<Sprint Duration="10"/>{STEADY}'),
    "A step called .*repeat": zwo(f'<Repeat Count="3">{STEADY}</Repeat>'),
    "has no duration": zwo('<SteadyState Power="0.7"/>'),
    "is not a number": zwo('<SteadyState Duration="5:00" Power="0.7"/>'),
    '"1e999", is not': zwo('<SteadyState Duration="1e999" Power="0.7"/>'),
    "fraction of FTP": zwo('<SteadyState Duration="60" Power="250"/>'),
    "cut short or damaged": zwo(STEADY * 2)[:-40],
    "tag is damaged": zwo(STEADY + STEADY[1:]),
    "rest day": zwo("<RestDay/>"),
    "1 to 100 times": zwo('<IntervalsT Repeat="999999999" OnDuration="1" OnPower="1"/>'),
    "steps at most": zwo(STEADY * 2000),
    "1 MB at most": zwo(" " * 2**20),
    "Line 7: Its time is earlier": course("0 50\n10 50\n5 90\n20 90"),
    "Line 6: .* is not a time and a target": course("0 50\n1O 50"),
    "Its columns are": course("1 2 0", "DISTANCE GRADE WIND"),
    "needs a line MINUTES": course("0 50\n10 50", "VERSION = 2"),
    "Write 75 for 75%": course("0 0.5\n10 0.5"),
    "24 hours at most": course("0 50\n99999 50"),
    "Step 2: It repeats steps that do not": fit(step(), repeat(7, 2)),
    "Step 3: .* steps at most": fit(step(), repeat(0, 100), repeat(0, 100)),
    "damaged or cut short": fit(step(), step())[:-20],
    "no steps": fit(),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    assert re.search(cause, refusal(REFUSED[cause]))


@pytest.mark.parametrize(
    ("name", "cause"), [("a.zwo", "no <workout>"), ("a.erg", "no [COURSE"), ("a.txt", "Line 2")]
)
def test_a_faulty_workout_is_not_passed_over(name, cause):
    assert cause in refusal("- 10m 60%\n- 5m 90", name)
