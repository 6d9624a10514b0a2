"""Generated exports in each vendor's layout, and the records that they stand for."""

import csv
import datetime as dt
import io
import json
from typing import NamedTuple

from training.readers.documents import read_document
from training.readers.records import ActivityRecord, FileContents, WellnessRecord

TODAY = dt.date(2024, 6, 1)
FIRST_DAY = dt.date(2024, 3, 5)
DAYS = [FIRST_DAY + dt.timedelta(days=offset) for offset in range(16)]
NAMES = ["Café, then home", 'The "wall"; twice', "Easy"]


class Export(NamedTuple):
    header: list[str]
    rows: list[list]
    contents: FileContents


def read(data, name="export.csv", today=TODAY):
    if isinstance(data, dict | list):
        data = json.dumps(data)
    data = data.encode() if isinstance(data, str) else data
    [contents] = read_document(data, name=name, today=today)
    return contents


def values_by_day(contents):
    return {day.date.isoformat(): day.values for day in contents.wellness}


def as_csv(header, rows, *, above=(), date="%Y-%m-%d", mark=".", encoding="utf-8", **dialect):
    spell = {
        dt.date: lambda value: value.strftime(date),
        dt.datetime: lambda value: value.strftime(f"{date} %H:%M:%S"),
        float: lambda value: str(value).replace(".", mark),
        type(None): lambda _: "",
    }
    text = io.StringIO()
    for row in (*above, header, *rows):
        csv.writer(text, **dialect).writerow(spell.get(type(v), str)(v) for v in row)
    return text.getvalue().encode(encoding)


def at(day, hour, minute=0):
    return dt.datetime.combine(day, dt.time(hour, minute))


def wellness_export(source, header, row_of, keys):
    """`row_of` makes a row from a day and its values."""
    rows, contents = [], FileContents(source)
    for n, day in enumerate(DAYS):
        values = {"hrv": 50.5 + n, "resting_hr": 44 + n % 5, "sleep_hours": 6 + n % 8 / 4}
        values |= {"readiness": 60 + n, "temperature": (n - 8) / 4, "hrv_sdnn": 70.25 + n}
        rows.append(row_of(day, **values))
        contents.wellness.append(WellnessRecord(day, {key: values[key] for key in keys.split()}))
    return Export(header.split(","), rows, contents)


def activity_export(source, header, row_of, record_of):
    rows, contents = [], FileContents(source)
    for n, day in enumerate(DAYS):
        ride = {"name": NAMES[n % 3], "moving_s": 2700 + 450 * n, "average_hr": 130 + n}
        ride |= {"reported_load": 40.5 + n, "average_power": 180 + n}
        rows.append(row_of(at(day, 6 + n, 15), **ride))
        contents.activities.append(
            ActivityRecord("cycling", **ride, **record_of(at(day, 6 + n, 15)))
        )
    return Export(header.split(","), rows, contents)


def in_utc(start):
    return start.replace(tzinfo=dt.UTC)


STRAVA_HEADER = (
    "Activity ID,Activity Date,Activity Name,Activity Type,Activity Description,Elapsed Time,"
    "Distance,Relative Effort,Filename,Elapsed Time,Moving Time,Distance,Average Heart Rate,"
    "Average Watts,Relative Effort,Weighted Average Power,Training Load"
)


def strava_row(start, name, moving_s, average_hr, reported_load, average_power):
    shown = [101, start, name, "Virtual Ride", "Two\nlines", 12000, 30.25, 300, "activities/1.fit"]
    return [
        *shown,
        12000.0,
        moving_s,
        30250.5,
        average_hr,
        average_power,
        300.0,
        210,
        reported_load,
    ]


def garmin_row(start, name, moving_s, average_hr, reported_load, average_power):
    time, elapsed = dt.timedelta(seconds=moving_s), dt.timedelta(seconds=12000)
    figures = [average_hr, 210, reported_load, average_power]
    return ["Road Cycling", start, "false", name, 30.25, "1,200", time, *figures, "--", elapsed]


def trainingpeaks_row(start, name, moving_s, average_hr, reported_load, average_power):
    figures = [average_power, moving_s / 3600, average_hr, 0.75, reported_load]
    return [name, "Bike", "Warm up,\nthen ride", 1.5, start.date(), 30250.5, *figures, 6]


def intervals_row(start, name, moving_s, average_hr, reported_load, average_power):
    figures = [average_hr, average_power, 210, reported_load, 6]
    return ["i7", start, name, "GravelRide", moving_s, 30250.5, 12000, *figures]


def oura_row(day, hrv, resting_hr, sleep_hours, readiness, temperature, **_):
    return [day, 81, int(sleep_hours * 3600), 55.25, resting_hr, hrv, temperature, readiness, 90]


def oura_period_row(day, hrv, resting_hr, sleep_hours, **_):
    series = '{"interval": 300.0, "items": [51.0, null]}'
    return ["a1", 55.25, hrv, day, series, resting_hr, int(sleep_hours * 3600), "long_sleep"]


def whoop_row(day, hrv, resting_hr, sleep_hours, readiness, **_):
    start = at(day, 0, 30) - dt.timedelta(hours=day.day % 2)
    return [start, "UTC+01:00", readiness, resting_hr, hrv, 33.5, at(day, 7), int(sleep_hours * 60)]


def intervals_day_row(day, hrv, hrv_sdnn, resting_hr, sleep_hours, readiness, **_):
    return [day, 70.5, resting_hr, hrv, hrv_sdnn, readiness, int(sleep_hours * 3600), None, 51.25]


def hrv4training_row(day, hrv, hrv_sdnn, resting_hr, readiness, **_):
    return [day, at(day, 7), resting_hr, 1100.5, hrv_sdnn, hrv, readiness / 10, "-", 12.5]


def garmin_sleep_row(day, resting_hr, sleep_hours, **_):
    length = f"{int(sleep_hours)}h {int(sleep_hours % 1 * 60)}min"
    return [day, 80, resting_hr, 55, 40, "Good", length, "8h 0min"]


EXPORTS = {
    "strava": activity_export(
        "strava",
        STRAVA_HEADER,
        strava_row,
        lambda start: {
            "start": in_utc(start),
            "elapsed_s": 12000,
            "distance_m": 30250.5,
            "reported_normalized_power": 210,
        },
    ),
    "garmin activities": activity_export(
        "garmin",
        "Activity Type,Date,Favorite,Title,Distance,Calories,Time,Avg HR,Normalized Power® (NP®),"
        "Training Stress Score®,Avg Power,Steps,Elapsed Time",
        garmin_row,
        lambda start: {
            "date": start.date(),
            "time": start.time(),
            "elapsed_s": 12000,
            "reported_normalized_power": 210,
        },
    ),
    "trainingpeaks": activity_export(
        "trainingpeaks",
        "Title,WorkoutType,WorkoutDescription,PlannedDuration,WorkoutDay,DistanceInMeters,"
        "PowerAverage,TimeTotalInHours,HeartRateAverage,IF,TSS,Rpe",
        trainingpeaks_row,
        lambda start: {"date": start.date(), "distance_m": 30250.5, "rpe": 6},
    ),
    "intervals activities": activity_export(
        "intervals",
        "id,start_date_local,name,type,moving_time,distance,elapsed_time,average_heartrate,"
        "icu_average_watts,icu_normalized_watts,icu_training_load,icu_rpe",
        intervals_row,
        lambda start: {
            "date": start.date(),
            "time": start.time(),
            "elapsed_s": 12000,
            "distance_m": 30250.5,
            "reported_normalized_power": 210,
            "rpe": 6,
        },
    ),
    "oura trends": wellness_export(
        "oura",
        "date,Sleep Score,Total Sleep Duration,Average Resting Heart Rate,Lowest Resting Heart "
        "Rate,Average HRV,Temperature Deviation (°C),Readiness Score,HRV Balance Score",
        oura_row,
        "hrv resting_hr sleep_hours readiness temperature",
    ),
    "oura periods": wellness_export(
        "oura",
        "id,average_heart_rate,average_hrv,day,hrv,lowest_heart_rate,total_sleep_duration,type",
        oura_period_row,
        "hrv resting_hr sleep_hours",
    ),
    "whoop": wellness_export(
        "whoop",
        "Cycle start time,Cycle timezone,Recovery score %,Resting heart rate (bpm),"
        "Heart rate variability (ms),Skin temp (celsius),Wake onset,Asleep duration (min)",
        whoop_row,
        "hrv resting_hr sleep_hours readiness",
    ),
    "intervals wellness": wellness_export(
        "intervals",
        "date,weight,restingHR,hrv,hrvSDNN,readiness,sleepSecs,fatigue,ctl",
        intervals_day_row,
        "hrv hrv_sdnn resting_hr sleep_hours readiness",
    ),
    "hrv4training": wellness_export(
        "hrv4training",
        "date,timestamp_measurement, HR,AVNN,SDNN,rMSSD,HRV4T_Recovery_Points,fatigue, temperature",
        hrv4training_row,
        "hrv hrv_sdnn resting_hr readiness",
    ),
    "garmin sleep": wellness_export(
        "garmin",
        "Sleep Score 4 Weeks,Score,Resting Heart Rate,Body Battery,HRV Status,Quality,Duration,"
        "Sleep Need",
        garmin_sleep_row,
        "resting_hr sleep_hours",
    ),
    "garmin hrv": wellness_export(
        "garmin",
        "Date,Overnight HRV,Baseline,7d Avg",
        lambda day, hrv, **_: [day, hrv, "45ms - 60ms", "52ms"],
        "hrv",
    ),
    "google fit": wellness_export(
        "google_fit",
        "Date,Move Minutes count,Min heart rate (bpm),Sleep duration (ms)",
        lambda day, sleep_hours, **_: [day, 40, 52.0, int(sleep_hours * 3_600_000)],
        "sleep_hours",
    ),
    "trainingpeaks metrics": wellness_export(
        "trainingpeaks",
        "Timestamp,Type,Value",
        lambda day, hrv, **_: [at(day, 7), "HRV", hrv],
        "hrv",
    ),
    "plain": wellness_export(
        "csv",
        "date,hrv,resting_hr,sleep_hours",
        lambda day, hrv, resting_hr, sleep_hours, **_: [day, hrv, resting_hr, sleep_hours],
        "hrv resting_hr sleep_hours",
    ),
}
