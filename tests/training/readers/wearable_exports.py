"""Generated files of Fitbit's, Polar's and Apple's archives, in the shape of published ones."""

import datetime as dt
import json

START = dt.datetime(2026, 3, 1, 23, 30, tzinfo=dt.UTC)


def fitbit_exercise(start=START, name="Run", minutes=45, **more):
    return {
        "logId": 1,
        "activityName": name,
        "activityLevel": [{"minutes": 0, "name": "sedentary"}],
        "averageHeartRate": 150,
        "duration": minutes * 60_000,
        "activeDuration": (minutes - 1) * 60_000,
        "source": {"type": "tracker", "name": "Charge 6", "trackerFeatures": ["GPS"]},
        "heartRateZones": [{"name": "Peak", "min": 169, "max": 220, "minutes": 14}],
        "startTime": f"{start:%m/%d/%y %H:%M:%S}",
    } | more


def google_exercises(start=START, name="Run", minutes=45):
    end = start + dt.timedelta(minutes=minutes)
    return (
        "exercise_id,exercise_start,exercise_end,utc_offset,activity_name,log_type,"
        "tracker_total_distance_mm,tracker_avg_heart_rate,manually_logged_total_distance_mm,events\n"
        f"1,{start:%Y-%m-%d %H:%M:%S%z},{end:%Y-%m-%d %H:%M:%S%z},+01:00,{name},TRACKER,"
        '8100000,150,0,"[Type: SPLIT, Value: 1]"\n'
    )


def fitbit_sleep(day, minutes, end="07:00", **more):
    stage = {"dateTime": f"{day}T00:00:00.000", "level": "light", "seconds": 900}
    return {
        "logId": minutes,
        "dateOfSleep": day,
        "endTime": f"{day}T{end}:30.000",
        "duration": 28_800_000,
        "minutesAsleep": minutes,
        "type": "stages",
        "levels": {"summary": {"deep": {"minutes": 60}}, "data": [stage]},
        "mainSleep": True,
    } | more


def fitbit_resting(day, rate):
    value = {"date": day if rate else None, "value": rate, "error": 6.7 if rate else 0.0}
    return {"dateTime": f"{day} 00:00:00", "value": value}


def _local(start, seconds=0):
    """In Paris in winter."""
    return f"{start + dt.timedelta(hours=1, seconds=seconds):%Y-%m-%dT%H:%M:%S}"


def polar_session(start=START, sport="1", seconds=600, **series):
    """The newer layout. A series is a value, or a list of them."""
    times = {
        "startTime": _local(start),
        "stopTime": _local(start, seconds),
        "durationMillis": seconds * 1000,
        "timezoneOffsetMinutes": 60,
        "distanceMeters": 3.0 * seconds,
        "sport": {"id": sport},
    }
    samples = [
        {
            "type": kind,
            "intervalMillis": 1000,
            "values": v if isinstance(v, list) else [v] * seconds,
        }
        for kind, v in series.items()
    ]
    route = {"route": {"wayPoints": [{"latitude": 48.8, "longitude": 2.3, "elapsedMillis": 0}]}}
    exercise = {**times, "samples": {"samples": samples}, "routes": route}
    return {"identifier": {"id": "7"}, "name": "", "hrAvg": 148, **times, "exercises": [exercise]}


def older_polar_exercise(start=START, sport="RUNNING", seconds=600, **series):
    def readings(name, value):
        key = "currentPower" if "Power" in name else "value"
        return [{"dateTime": f"{_local(start, n)}.000", key: value} for n in range(seconds)]

    return {
        "startTime": f"{_local(start)}.000",
        "stopTime": f"{_local(start, seconds)}.000",
        "timezoneOffset": 60,
        "duration": f"PT{seconds - 0.25}S",
        "distance": 3.0 * seconds,
        "sport": sport,
        "heartRate": {"min": 90, "avg": 148, "max": 170},
        "samples": {name: readings(name, value) for name, value in series.items()},
    }


def older_polar_session(*exercises):
    first = {key: exercises[0][key] for key in ("startTime", "stopTime", "duration")}
    return {"exportVersion": "1.6", **first, "timeZoneOffset": 60, "exercises": list(exercises)}


def apple_workout(start=START, kind="Running", minutes=45, inside="", more=""):
    zone = dt.timezone(dt.timedelta(hours=-5))
    began, ended = (
        f"{(start + dt.timedelta(minutes=n)).astimezone(zone):%Y-%m-%d %H:%M:%S %z}"
        for n in (0, minutes)
    )
    return (
        f'<Workout workoutActivityType="HKWorkoutActivityType{kind}" duration="{minutes}" '
        f'durationUnit="min" sourceName="Ada\'s Watch" device="&lt;&lt;HKDevice&gt;&gt;" {more} '
        f'startDate="{began}" endDate="{ended}"' + (f">{inside}</Workout>" if inside else "/>")
    )


def apple_statistic(kind, unit, **figures):
    given = " ".join(f'{name}="{value}"' for name, value in figures.items())
    return f'<WorkoutStatistics type="HKQuantityTypeIdentifier{kind}" {given} unit="{unit}"/>'


def as_json(document):
    return json.dumps(document, indent=2).encode()
