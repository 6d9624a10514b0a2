"""Plans as coaches and books write them."""

import datetime as dt
import random
from zoneinfo import ZoneInfo

import pytest

from tests.training.readers.exports import as_csv
from tests.training.readers.test_documents import saved, workbook_of
from training.readers.documents import read_document
from training.readers.plans.options import NeedsDates, NeedsUnit, PlanOptions
from training.readers.records import UnreadableFile

MONDAY = dt.date(2026, 3, 2)
STEPS = "- 10m 60%\n\n3x\n- 10m 100%\n- 5m 50%"
DAYS = ["Week", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
WEEKS = [
    [1, "Rest", "3", "Hills 5", "", "Cross", "Long 8", "Swim 30 min + run 2"],
    [2, "Rest", "3", "2", "", "Rest", "Rest", "Half Marathon"],
]


def day(offset):
    return MONDAY + dt.timedelta(offset)


def read(data, **options):
    [contents] = read_document(data, name="plan", today=MONDAY, options=PlanOptions(**options))
    return contents


def figures(contents):
    return [(each.kind, each.sport, each.minutes, each.metres) for each in contents.workouts]


def calendar(*events):
    lines = [line for event in events for line in ("BEGIN:VEVENT", *event, "END:VEVENT")]
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *lines, "END:VCALENDAR"]).encode()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Easy run", ("endurance", "running", 50, 0)),
        ("Hills", ("vo2max", "", 60, 0)),
        ("6 × 800", ("vo2max", "running", 60, 0)),
        ("Swim", ("endurance", "swimming", 45, 0)),
        ("Cross", ("endurance", "cross_training", 45, 0)),
        ("3 mi run", ("endurance", "running", 0, 4828)),
        ("Rest or cross-train", ("rest", "", 0, 0)),
        ("Threshold 9 mi w/ 4 mi @ 15K pace", ("threshold", "running", 0, 14484)),
        ("2 mi WU, 3 mi tempo, 1 mi CD", ("tempo", "running", 0, 9656)),
        ("Marathon pace 8 km", ("tempo", "running", 0, 8000)),
        ("Marathon", ("race", "running", 0, 42195)),
        ("Long run 1h30", ("long", "running", 90, 0)),
        ("Run 30m", ("endurance", "running", 30, 0)),
        ("Swim 1,500m", ("endurance", "swimming", 0, 1500)),
        ("Easy run 5:30/km", ("endurance", "running", 50, 0)),
        ("V̇O₂max 9 mi w/ 5 x 1,000 m @ 5K race pace", ("vo2max", "running", 0, 14484)),
        ("8K-15K tune-up race (total 9-13 mi)", ("race", "running", 0, 17703)),
        ("Run 10 min easy 20 min tempo 10 min easy", ("tempo", "running", 40, 0)),
        ("Run 60 min 20 min at tempo", ("tempo", "running", 60, 0)),
        ("8 km run - 2 km easy, 4 km tempo, 2 km easy", ("tempo", "running", 0, 8000)),
        ("Run 10 min WU - 20 min tempo - 10 min CD", ("tempo", "running", 40, 0)),
        ("Run 5 min walk 2 min repeat 3 times", ("endurance", "running", 50, 0)),
        ("Run 10.000 m", ("endurance", "running", 0, 10000)),
        ("Run 10 km 5:30 pace", ("endurance", "running", 0, 10000)),
        ("Run 1 hour 15", ("endurance", "running", 75, 0)),
        ("Easy run (not tempo) 8 km", ("endurance", "running", 0, 8000)),
        ("Ride to Box Hill 3h", ("endurance", "cycling", 180, 0)),
        ("Langer Lauf 2 Std", ("long", "running", 120, 0)),
        ("Ride 2x20", ("threshold", "cycling", 60, 0)),
        ("Intervals 4 min on 2 min off", ("vo2max", "", 60, 0)),
        ("No running", ("rest", "", 0, 0)),
        ("Riposo", ("rest", "", 0, 0)),
        ("The usual", ("endurance", "", 45, 0)),
    ],
)
def test_a_free_name_is_understood_and_kept(words, expected):
    contents = read(as_csv(["date", "workout"], [[MONDAY, words]]))
    assert (figures(contents), contents.workouts[0].name) == ([expected], words)


def test_a_sheet_has_sports_distances_notes_and_steps():
    header = ["date", "workout", "sport", "minutes", "distance_km", "notes", "steps"]
    rows = [
        [MONDAY, "Easy", "Run", "", 8.5, "Flat,\nand slow", ""],
        [MONDAY, "Three tens", "Ride", "", "", "", STEPS],
        [day(1), "Tempo", "Ride", 50, "", "", "- hard"],
    ]
    for data in (as_csv(header, rows), saved(workbook_of(Plan=[header, *rows]))):
        run, ride, broken = (contents := read(data)).workouts
        assert (run.metres, run.notes, run.sport) == (8500, "Flat,\nand slow", "running")
        assert (ride.name, ride.steps) == ("Three tens", STEPS)
        assert (broken.minutes, broken.steps, broken.notes) == (50, "", "- hard")
        assert "kept as notes. In their line 1" in contents.warnings[0]


@pytest.mark.parametrize("heading", ["Time", "Time (min)"])
@pytest.mark.parametrize("times", [("45", "90"), ("45 min", "1h30"), ("0:45", "1:30")])
def test_a_sheets_time_may_be_how_long(heading, times):
    rows = [[MONDAY, "Easy run", each] for each in times]
    workouts = read(as_csv(["Date", "Workout", heading], rows)).workouts
    assert [(each.time, each.minutes) for each in workouts] == [(None, 45), (None, 90)]


@pytest.mark.parametrize("time", ["7:00", "7h00", "0700", "7 am"])
def test_a_sheets_time_of_day_stays_one(time):
    [workout] = read(as_csv(["date", "workout", "time"], [[MONDAY, "tempo", time]])).workouts
    assert workout.time == dt.time(7)


def test_a_sheet_with_no_workout_column_is_a_plan_by_its_steps_or_its_dates():
    rows = [[day(-9), "Run", 8, "Flat", ""], [day(-8), "Ride", "", "", STEPS]]
    run, ride = read(as_csv(["date", "sport", "distance_km", "notes", "steps"], rows)).workouts
    assert (run.sport, run.metres, run.notes, ride.steps) == ("running", 8000, "Flat", STEPS)

    header = ["Date", "Session", "Minutes", "Steps"]
    ahead = read(as_csv(header, [[day(2), "Tempo run", 40, ""]]))
    assert (figures(ahead), ahead.activities) == ([("tempo", "running", 40, 0)], [])
    diary = read(as_csv(header, [[day(n), "Tempo run", 40, 9000] for n in (-1, 300)]))
    assert (diary.workouts, len(diary.activities)) == ([], 2)


def test_a_swims_metres_are_not_taken_for_kilometres():
    contents = read(as_csv(["date", "workout", "km", "minutes"], [[MONDAY, "Swim", 1500, 40]]))
    assert figures(contents) == [("endurance", "swimming", 40, 0)]
    assert "too far for a swim" in contents.warnings[0]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Ride 3 hrs + 20 min run off the bike", [("cycling", 180, 0), ("running", 20, 0)]),
        ("Brick: 60 min bike / 15 min run", [("cycling", 60, 0), ("running", 15, 0)]),
        ("Recovery 6 km a.m. 4 km p.m.", [("running", 0, 6000), ("running", 0, 4000)]),
        ("2 km easy\n3 km tempo\n1 km easy", [("running", 0, 6000)]),
    ],
)
def test_every_part_of_a_cell_counts(cell, expected):
    contents = read(as_csv(DAYS[:4], [[1, cell, "", ""]]), start_date=MONDAY)
    assert [each[1:] for each in figures(contents)] == expected


def test_a_distance_needs_its_unit():
    sheet = as_csv(["date", "workout", "distance"], [[MONDAY, "Easy run", 5]])
    with pytest.raises(NeedsUnit, match="has no unit"):
        read(sheet)
    assert [read(sheet, unit=unit).workouts[0].metres for unit in ("km", "mi")] == [5000, 8047]


def test_a_kind_and_its_minutes_read_as_they_always_did():
    rows = [[MONDAY, "tempo", "3 × 10 min", 70, 30], [day(1), "long", "100 km", "", ""]]
    contents = read(as_csv(["date", "workout", "name", "minutes", "distance"], rows))
    assert figures(contents) == [("tempo", "", 70, 0), ("long", "", 180, 0)]


def test_a_grid_needs_a_date_and_a_unit():
    with pytest.raises(NeedsDates):
        read(as_csv(DAYS, WEEKS))
    with pytest.raises(NeedsUnit, match="Line 2, Tue"):
        read(as_csv(DAYS, WEEKS), start_date=MONDAY)


@pytest.mark.parametrize("placed", [{"start_date": day(2)}, {"race_date": day(13)}])
@pytest.mark.parametrize(
    "data",
    [
        as_csv(DAYS, WEEKS, above=[["Half marathon plan"], []], delimiter=";"),
        as_csv(["Weeks to go", *DAYS[1:]], [[2 - week[0], *week[1:]] for week in WEEKS]),
        as_csv(DAYS, WEEKS[::-1]),
        saved(workbook_of(Plan=[DAYS, *WEEKS])),
        as_csv(["Weeks to go", 1, 0], [*zip(DAYS, *WEEKS, strict=True)][1:]),
    ],
    ids=["titled", "counting down", "sorted backwards", "workbook", "days down the side"],
)
def test_a_grid_is_placed_by_its_start_or_its_race(data, placed):
    workouts = read(data, unit="mi", **placed).workouts
    assert [((w.date - MONDAY).days, w.kind, w.metres) for w in workouts if w.kind != "rest"] == [
        (1, "endurance", 4828),
        (2, "vo2max", 8047),
        (4, "endurance", 0),
        (5, "long", 12875),
        (6, "endurance", 0),
        (6, "endurance", 3219),
        (8, "endurance", 4828),
        (9, "endurance", 3219),
        (13, "race", 21098),
    ]


def test_a_race_on_another_weekday_moves_only_its_week():
    contents = read(as_csv(DAYS, WEEKS), unit="km", race_date=day(12))
    dates = {each.kind: each.date for each in contents.workouts}
    assert (dates["long"], dates["race"]) == (day(5), day(12))
    assert any("race week was moved" in warning for warning in contents.warnings)


def test_a_grid_may_have_its_own_dates_and_begin_on_a_sunday():
    contents = read(as_csv(["Date", "Sun", "Mon", "Wed"], [[day(-1), "9 km", "Off", "4"]]))
    assert [(w.date, w.metres) for w in contents.workouts] == [
        (day(-1), 9000),
        (day(0), 0),
        (day(2), 4000),
    ]
    assert "Numbers with no unit were read as kilometres, like the others." in contents.warnings


def test_a_grids_cell_may_hold_steps():
    cell = f"Three tens\n{STEPS}"
    [workout] = read(as_csv(DAYS[:4], [[1, cell, "", ""]]), start_date=MONDAY).workouts
    assert (workout.name, workout.sport, workout.steps) == ("Three tens", "cycling", cell)


def test_rows_of_units_and_of_dates_are_no_weeks():
    rows = [["", "km", "km", "km"], ["", "3/2", "3/3", "3/4"], [1, 5, "Rest", 7]]
    workouts = read(as_csv(DAYS[:4], rows), start_date=MONDAY).workouts
    assert [(w.date, w.metres) for w in workouts] == [(day(0), 5000), (day(1), 0), (day(2), 7000)]


@pytest.mark.parametrize(
    ("unit", "expected", "is_said"), [("km", (20, 0), False), ("mi", (0, 32187), True)]
)
def test_a_lone_m_is_never_kilometres_and_is_miles_only_aloud(unit, expected, is_said):
    contents = read(as_csv(DAYS[:4], [[1, "Run 20m", "", ""]]), start_date=MONDAY, unit=unit)
    assert (figures(contents)[0][2:], bool(contents.warnings)) == (expected, is_said)


def test_a_calendar_gives_local_times_lengths_and_repeats():
    data = calendar(
        ["DTSTART:20260302T233000Z", "DTEND:20260303T001500Z", "SUMMARY:Tempo run"],
        ["DTSTART;VALUE=DATE:20260304", "SUMMARY:5 mi easy", "RRULE:FREQ=WEEKLY;COUNT=2", "UID:a"],
        ["DTSTART;VALUE=DATE:20260305", "SUMMARY:Hills", "STATUS:CANCELLED"],
    )
    workouts = read(data, zone=ZoneInfo("Europe/Paris")).workouts
    assert [(w.date, w.time, w.minutes, w.metres) for w in workouts] == [
        (day(1), dt.time(0, 30), 45, 0),
        (day(2), None, 0, 8047),
        (day(9), None, 0, 8047),
    ]


@pytest.mark.parametrize("hours", [(2, 5), (7, 3)])
def test_one_calendars_own_zone_is_not_anothers(hours):
    for ahead in hours:
        zone = "BEGIN:VTIMEZONE TZID:Custom BEGIN:STANDARD DTSTART:16010101T000000"
        zone += f" TZOFFSETFROM:+0{ahead}00 TZOFFSETTO:+0{ahead}00 END:STANDARD END:VTIMEZONE "
        data = calendar(["DTSTART;TZID=Custom:20260302T120000", "SUMMARY:Easy run 40 min"])
        data = data.replace(b"BEGIN:VEVENT", f"{zone}BEGIN:VEVENT".replace(" ", "\r\n").encode())
        assert read(data, zone=ZoneInfo("UTC")).workouts[0].time == dt.time(12 - ahead)


def test_no_event_is_lost_to_anothers_uid():
    weekly = "RRULE:FREQ=WEEKLY;COUNT=2"
    data = calendar(
        ["DTSTART:20260302", "SUMMARY:Run", weekly, "UID:1"],
        ["DTSTART:20260303", "SUMMARY:Swim", "UID:2"],
        ["DTSTART:20260304", "SUMMARY:Ride", weekly, "UID:1"],
        ["DTSTART:20260305", "SUMMARY:Gym", weekly, "UID:3"],
        ["DTSTART:20260313", "SUMMARY:Gym", "RECURRENCE-ID:20260312", "UID:3"],
    )
    assert [(each.date - MONDAY).days for each in read(data).workouts] == [0, 1, 2, 3, 7, 9, 11]


def test_an_efforts_length_is_not_the_events_and_a_weeks_heading_is_no_workout():
    contents = read(
        calendar(
            ["DTSTART:20260302T170000", "DURATION:PT80M", "SUMMARY:Ride 30s sprints"],
            ["DTSTART:20260302", "DTEND:20260309", "SUMMARY:Recovery week"],
        )
    )
    assert figures(contents) == [("sprint", "cycling", 80, 0)]
    assert '"Recovery week" lasts several days' in contents.warnings[0]


def test_trainingpeaks_calendar_and_export_keep_distances_and_words():
    said = r"DESCRIPTION:Workout type: Swim\nWith paddles\nPlanned Time: 1:02\n"
    contents = read(
        calendar(
            ["DTSTART:20260302", "SUMMARY:Swim: 8h00", f"{said}Distance Planned: 2700 m"],
            ["DTSTART:20260303", "SUMMARY:Day Off: Feet up", "DESCRIPTION:Workout type: Day Off"],
            ["DTSTART:20260308", "SUMMARY:A: City Marathon"],
        )
    )
    assert figures(contents) == [
        ("endurance", "swimming", 62, 2700),
        ("rest", "", 0, 0),
        ("race", "running", 0, 42195),
    ]
    assert contents.workouts[0].notes == "With paddles"

    header = "Title WorkoutType WorkoutDescription PlannedDuration PlannedDistanceInMeters"
    header += " WorkoutDay CoachComments DistanceInMeters TimeTotalInHours TSS"
    rows = [
        ["Long run", "Run", "Steady", "", 16000, MONDAY, "Eat first", "", "", ""],
        ["Threshold", "Bike", STEPS, 0.92, "", day(1), "", "", "", ""],
    ]
    run, ride = read(as_csv(header.split(), rows)).workouts
    assert (run.kind, run.metres, run.notes) == ("long", 16000, "Steady\n\nEat first")
    assert (ride.kind, ride.steps) == ("threshold", STEPS)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (calendar(["DTSTART:20260302", "SUMMARY:Dentist"]), "do not read as workouts"),
        (calendar(["DTSTART:20260302", "SUMMARY:Run", "RRULE:FREQ=SECONDLY"]), "daily or weekly"),
        (calendar(["DTSTART:20260302", "RRULE:FREQ=DAILY;INTERVAL=0"]), "daily or weekly"),
        (calendar(*[["DTSTART:20260302"]] * 5001), "5,000 events"),
        (calendar(["DTSTART;TZID=Europe:20260302T070000", "SUMMARY:Run"]), "damaged"),
        (calendar(["DTSTART:soon", "SUMMARY:Run"]), "damaged"),
        (as_csv(DAYS, [[n, *WEEKS[0][1:]] for n in range(1, 200)]), "more than 104 weeks"),
        (as_csv(DAYS, [["1-4", *WEEKS[0][1:]]]), "several weeks"),
        (as_csv([*DAYS, "Monday"], WEEKS), "names a day twice"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(data, start_date=MONDAY, unit="km")


SAMPLES = [
    as_csv(DAYS, WEEKS),
    as_csv(["", "Week 1", "Week 2"], [*zip(DAYS, *WEEKS, strict=True)][1:]),
    as_csv(["date", "session", "time", "load"], [[day(5), "Run 5 km - 2 km easy", "1:30", 9]]),
    as_csv(
        ["date", "workout", "minutes", "distance", "steps"],
        [[MONDAY, "6 × 800 w/ 2 mi", "", "5 km", ""], [day(1), "Bike 1:30", 55, "", STEPS]],
    ),
    calendar(
        ["DTSTART;TZID=Europe/Paris:20260302T070000", "DURATION:PT1H", "SUMMARY:Run 5 km"],
        ["DTSTART:20260304", "SUMMARY:Swim", "RRULE:FREQ=WEEKLY;COUNT=3;BYDAY=WE", "UID:a"],
    ),
]
PIECES = [*',;:=-"\n x/.', "", "0", "9" * 30, "½", "²", "٣", "\0", " km", " h", "race", "RRULE:"]


def mangled(seed):
    chance = random.Random(seed)
    text = chance.choice(SAMPLES).decode()
    for _ in range(chance.randint(1, 6)):
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(PIECES) + text[at + chance.choice((0, 0, 1, 5)) :]
    return text.encode()


def check_mangled(seed):
    placed = {"race_date" if seed % 2 else "start_date": MONDAY}
    try:
        workouts = read(mangled(seed), unit="km", **placed).workouts
    except UnreadableFile as refusal:
        assert str(refusal), seed
        return
    for each in workouts:
        assert 0 <= each.minutes <= 1440 and 0 <= each.metres <= 2_000_000, seed
        assert each.kind == "rest" or each.minutes or each.metres or each.steps, seed
        assert len(each.name) <= 200 and "\0" not in each.name + each.notes + each.steps, seed


def test_a_mangled_plan_is_read_within_limits_or_refused():
    for seed in range(300):
        check_mangled(seed)
