import datetime as dt

import pytest

from tests.training.readers.plain_reading import read_plain_csv
from training.metrics.workouts import KINDS
from training.readers.records import (
    ActivityRecord,
    FileContents,
    UnreadableFile,
    WellnessRecord,
    WorkoutRecord,
)
from training.readers.sports import sport_named

DAY = dt.date(2024, 3, 1)


def read(*lines):
    return read_plain_csv("\n".join(lines).encode())


def test_it_reads_activities():
    contents = read("date,time,sport,name,minutes,load,rpe", "2024-03-01,07:30,Ride,Hills,90.5,0,4")
    ride = ActivityRecord(
        "cycling",
        date=DAY,
        time=dt.time(7, 30),
        name="Hills",
        moving_s=5430,
        reported_load=0,
        rpe=4,
    )
    assert contents == FileContents("csv", activities=[ride])


def test_it_reads_wellness():
    values = {"hrv": 8.5, "hrv_sdnn": 70, "resting_hr": 48, "sleep_hours": 7.5, "readiness": 81}
    values |= {"soreness": 1, "fatigue": 5, "temperature": -0.2, "sick": False, "injured": True}
    contents = read(f"date,{','.join(values)}", "2024-03-01,8.5,70,48,7.5,81,1,5,-0.2,no,yes")
    assert contents == FileContents("csv", wellness=[WellnessRecord(DAY, values)])
    assert contents.wellness[0].values["sick"] is False


def test_it_reads_a_plan():
    contents = read("date,time,workout,name,minutes", "2024-03-01,18:00,Sweet Spot,3x15,80")
    workout = WorkoutRecord(DAY, "sweet_spot", 80, dt.time(18), "3x15")
    assert contents == FileContents("csv", workouts=[workout])


def test_a_date_and_one_more_column_are_enough():
    assert read("minutes,date", "60,2024-03-01").activities == [
        ActivityRecord("other", date=DAY, moving_s=3600)
    ]
    assert read("date,sport", "2024-03-01,Run").activities == [ActivityRecord("running", date=DAY)]


def test_a_mixed_sheet_gives_activities_only_on_days_with_training():
    contents = read("date,name,minutes,hrv", "2024-03-01,Hills,60,55", "2024-03-02,Sofa,,58")
    assert [activity.name for activity in contents.activities] == ["Hills"]
    assert [day.values for day in contents.wellness] == [{"hrv": 55}, {"hrv": 58}]
    assert (contents.warnings, contents.skipped) == ([], 0)


def test_the_time_of_a_measurement_is_not_an_activity():
    contents = read("date,time,hrv,Weight,Mood", "2024-03-01,07:00,55,70,good")
    assert (contents.activities, contents.wellness) == ([], [WellnessRecord(DAY, {"hrv": 55})])
    assert contents.warnings == ['These columns were not read: "time", "Weight", "Mood".']


def test_rows_for_one_day_merge_and_the_later_value_wins():
    contents = read("date,hrv,fatigue", "2024-03-01,55,2", "2024-03-01,55,", "2024-03-01,60,")
    assert contents.wellness == [WellnessRecord(DAY, {"hrv": 60, "fatigue": 2})]
    assert contents.warnings == [
        'Line 4, hrv: "60" replaces the value that line 3 gives for 2024-03-01.'
    ]


@pytest.mark.parametrize(
    ("name", "cell", "reason"),
    [
        ("hrv", "0", "outside"),
        ("hrv", "251", "outside"),
        ("sleep_hours", "480", "outside 0 to 24 hours"),
        ("soreness", "9", "outside 1 to 5"),
        ("fatigue", "3/10", "unit"),
        ("temperature", "36.8", "not the body temperature"),
        ("sick", "a bit", "neither yes nor no"),
    ],
)
def test_a_bad_cell_is_named_and_the_rest_of_its_row_lands(name, cell, reason):
    contents = read(f"date,resting_hr,{name}", f"2024-03-01,48,{cell}")
    assert (contents.wellness, contents.skipped) == ([WellnessRecord(DAY, {"resting_hr": 48})], 0)
    [warning] = contents.warnings
    assert warning.startswith(f'Line 2, {name}: "{cell}" ')
    assert reason in warning


@pytest.mark.parametrize(
    "row", [",Run,60", "1970-01-01,Run,60", "2024-03-02,Run,-60", "2024-03-02,Run,60,5"]
)
def test_an_unusable_row_is_counted_and_the_others_land(row):
    contents = read("date,sport,minutes", row, "2024-03-01,Ride,45", "2024-03-05,,")
    assert [activity.moving_s for activity in contents.activities] == [2700]
    assert contents.skipped == 1
    assert [warning[:6] for warning in contents.warnings] == ["Line 2"]


def test_it_warns_of_a_row_whose_values_may_have_shifted():
    contents = read("date,minutes,load", "2024-03-01,60,50", "2024-03-02,45,5,")
    assert [warning.split(",")[0] for warning in contents.warnings] == ["Line 3 was read"]


def test_with_no_readable_row_it_gives_the_cause():
    with pytest.raises(UnreadableFile, match=r'No row could be read\. Line 2, date: "today"'):
        read("date,load", "today,50")
    with pytest.raises(UnreadableFile, match="no values under the header"):
        read("date,load")


def test_names_are_cleaned_and_cut():
    names = ["<b>a</b>\0\x1b", "'=1+1", "007", "é" * 300]
    contents = read("date,load,name", *(f"2024-03-01,5,{name}" for name in names))
    assert [a.name for a in contents.activities] == ["<b>a</b>", "=1+1", "007", "é" * 200]
    [warning] = contents.warnings
    assert warning.startswith("Line 5, name")


def test_it_says_when_a_time_zone_was_ignored():
    contents = read("date,load", "2024-03-01T23:30:00Z,50")
    assert (contents.activities[0].date, contents.activities[0].time) == (DAY, dt.time(23, 30))
    assert "names a time zone" in contents.warnings[0]


def test_it_warns_of_times_that_look_like_durations():
    assert "read as times of day" in read("date,time,load", "2024-03-01,1:30:00,50").warnings[0]


@pytest.mark.parametrize(
    ("cell", "kind"),
    [
        *((kind.label, key) for key, kind in KINDS.items()),
        *[("VO2 max", "vo2max"), ("VO₂max", "vo2max"), ("Long ride", "long"), ("Day off", "rest")],
    ],
)
def test_it_knows_workouts_by_their_everyday_names(cell, kind):
    assert read("date,workout,minutes", f"2024-03-01,{cell},60").workouts[0].kind == kind


def test_a_workout_without_a_usable_length_gets_the_usual_one():
    rows = ["rest,", "rest,60", "tempo,", "long,1441", "juggling,60", ",60"]
    contents = read("date,workout,minutes", *(f"2024-03-01,{row}" for row in rows))
    assert [workout.minutes for workout in contents.workouts] == [0, 0, 75, 180, 60]
    assert [warning[5] for warning in contents.warnings] == ["4", "5", "5", "6", "7"]
    assert contents.skipped == 1


@pytest.mark.parametrize(
    ("heading", "cell", "values"),
    [
        ("Sleep (min)", "450", {"sleep_hours": 7.5}),
        ("Sleep hours", "7:30", {"sleep_hours": 7.5}),
        ("HRV (SDNN)", "70 ms", {"hrv_sdnn": 70}),
        ("Readiness %", "81%", {"readiness": 81}),
        ("Fatigue (1-5)", "3/5", {"fatigue": 3}),
        ("Temperature (°F)", "+0.9", {"temperature": 0.5}),
        ("Sick? (y/n)", "Y", {"sick": True}),
    ],
)
def test_it_heeds_the_unit_in_a_heading(heading, cell, values):
    contents = read(f"date,{heading}", f"2024-03-01,{cell}")
    assert (contents.wellness, contents.warnings) == ([WellnessRecord(DAY, values)], [])


@pytest.mark.parametrize("heading", ["Fatigue (1-10)", "HRV (ln)", "Time (min)", "Sleep score"])
def test_a_column_on_another_scale_is_not_read(heading):
    contents = read(f"date,load,{heading}", "2024-03-01,50,4")
    assert contents.wellness == []
    assert contents.warnings == [f'These columns were not read: "{heading}".']


def test_a_duration_takes_its_unit_from_the_next_row_or_says_what_it_assumed():
    assert read("date,duration", ",h", "2024-03-01,1.5").activities[0].moving_s == 5400
    assert "read as minutes" in read("date,duration", "2024-03-01,90").warnings[0]


def test_a_point_is_decimal_in_standard_csv_but_needs_proof_elsewhere():
    assert read("date,load", "2024-03-01,1.234").activities[0].reported_load == 1.234
    assert read("date;load;rpe", "2024-03-01;1.234;6,5").activities[0].reported_load == 1234
    for lines in (["date;load", "2024-03-01;1.234"], ["date,load", '2024-03-01,"1,234"']):
        with pytest.raises(UnreadableFile, match=r"could be 1\.234 or 1234"):
            read(*lines)


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("date,weight,hrv,sleepSecs,fatigue", "intervals.icu"),
        ("date,restingHR,hrv,fatigue", "intervals.icu"),
        ("Activity Type,Date,Favorite,Title,Time", "Garmin"),
        ("date, time, HR,AVNN,SDNN,rMSSD,pNN50", "HRV4Training"),
        ("Activity ID,Activity Date,Activity Name", "Strava"),
        ("date,fatigue," + ",".join("abcdefghijkl"), "another service"),
        ("date,hrv,rMSSD", "would both be read as hrv"),
        ("date,load\ndate,hrv", "Line 2 starts a table with other columns"),
        ("date,weight", "at least one more"),
    ],
)
def test_it_refuses_a_table_that_it_would_misread(header, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(header, "2024-03-01,3")


@pytest.mark.parametrize(
    ("sport", "words"),
    [
        ("cycling", ["Ride", "BIKE", "Indoor Cycling", "VirtualRide", "Gym bike", "cycling."]),
        ("running", ["Run", "trail_running"]),
        ("swimming", ["Swim", "Open water swim"]),
        ("strength", ["Gym", "Weight training"]),
        ("rowing", [" Rowing "]),
        ("horse_ride", ["Horse ride"]),
        ("bike_run", ["Bike + run"]),
        ("other", ["", " - "]),
    ],
)
def test_it_knows_sports_by_their_everyday_names(sport, words):
    assert {sport_named(word) for word in words} == {sport}
