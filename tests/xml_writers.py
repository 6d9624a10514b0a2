"""Makes TCX, GPX and Apple Health files, whole or from parts for the faulty ones."""

import datetime as dt
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

Series = float | Sequence[float | None] | None
Time = dt.datetime | str

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
METRES_A_DEGREE = 6_371_000 * math.pi / 180
SPEEDS = {"Biking": 8.0, "cycling": 8.0, "Running": 3.0, "running": 3.0}

SDNN = "HKQuantityTypeIdentifierHeartRateVariabilitySDNN"
RESTING_HR = "HKQuantityTypeIdentifierRestingHeartRate"
HEART_RATE = "HKQuantityTypeIdentifierHeartRate"
APPLE_DTD = "<!DOCTYPE HealthData [\n<!ELEMENT HealthData (Record|Workout)*>\n]>\n"
APPLE_ROOT = '<HealthData locale="en_GB">\n'
APPLE_END = "</HealthData>\n"


def tcx(
    start: dt.datetime,
    *,
    seconds: int = 600,
    power: Series = 200,
    heart_rate: Series = 140,
    sport: str = "Biking",
) -> bytes:
    """One lap with a point every second. A sequence shorter than the activity repeats."""
    speed = SPEEDS.get(sport)
    points = (
        tcx_point(time, metres=speed and speed * second, **values)
        for second, time, values in _each_second(start, seconds, power, heart_rate)
    )
    lap = tcx_lap(start, points, seconds=seconds, metres=speed and speed * seconds)
    return tcx_file(tcx_activity(lap, sport=sport))


def gpx(
    start: dt.datetime,
    *,
    seconds: int = 600,
    power: Series = 200,
    heart_rate: Series = 140,
    sport: str | None = "cycling",
    name: str | None = None,
) -> bytes:
    """One track heading north, with a point every second."""
    speed = SPEEDS.get(sport or "", 3.0)
    points = (
        gpx_point(time, speed * second, **values)
        for second, time, values in _each_second(start, seconds, power, heart_rate)
    )
    return gpx_file(gpx_track(points, sport=sport, name=name))


def apple_health(
    first_day: dt.date,
    *,
    days: int = 7,
    sdnn: float = 50,
    resting_hr: float = 52,
    sleep_hours: float = 7.5,
) -> bytes:
    """The same values on each day, waking at 07:00 UTC."""
    dates = (first_day + dt.timedelta(day) for day in range(days))
    return apple_file(*(apple_day(date, sdnn, resting_hr, sleep_hours) for date in dates))


def tcx_file(*activities: str, section: str = "Activities") -> bytes:
    return (
        f"{DECLARATION}<TrainingCenterDatabase"
        ' xmlns="http://www.garmin.com/xmlschemas/TrainingCenterDatabase/v2"'
        ' xmlns:ns3="http://www.garmin.com/xmlschemas/ActivityExtension/v2">\n'
        f"{tag(section, ''.join(activities))}\n</TrainingCenterDatabase>\n"
    ).encode()


def tcx_activity(*laps: str, sport: str = "Biking", notes: str | None = None) -> str:
    creator = tag("Creator", tag("Name", "A head unit"))
    return f'<Activity Sport="{sport}">{"".join(laps)}{tag("Notes", notes)}{creator}</Activity>\n'


def tcx_lap(
    start: Time,
    points: Iterable[str] = (),
    *,
    seconds: float | None = None,
    metres: float | None = None,
    average_power: float | None = None,
    average_hr: float | None = None,
) -> str:
    return (
        f'<Lap StartTime="{_iso(start)}">'
        f"{tag('TotalTimeSeconds', seconds)}{tag('DistanceMeters', metres)}"
        f"{tag('AverageHeartRateBpm', tag('Value', average_hr))}{tag('Track', ''.join(points))}"
        f"{tag('Extensions', tag('ns3:LX', tag('ns3:AvgWatts', average_power)))}</Lap>\n"
    )


def tcx_point(
    time: Time,
    *,
    power: float | None = None,
    heart_rate: float | None = None,
    metres: float | None = None,
    extra: str = "",
) -> str:
    return (
        f"<Trackpoint>{tag('Time', _iso(time))}{tag('DistanceMeters', metres)}"
        f"{tag('HeartRateBpm', tag('Value', heart_rate))}{extra}"
        f"{tag('Extensions', tag('ns3:TPX', tag('ns3:Watts', power)))}</Trackpoint>\n"
    )


def gpx_file(*tracks: str) -> bytes:
    return (
        f'{DECLARATION}<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1"'
        ' xmlns:gpxtpx="http://www.garmin.com/xmlschemas/TrackPointExtension/v1">\n'
        f"{''.join(tracks)}</gpx>\n"
    ).encode()


def gpx_track(*segments: Iterable[str], sport: str | None = None, name: str | None = None) -> str:
    body = "".join(tag("trkseg", "".join(points)) for points in segments)
    return f"<trk>{tag('name', name)}{tag('type', sport)}{body}</trk>\n"


def gpx_point(
    time: Time | None,
    metres: float,
    *,
    power: float | None = None,
    heart_rate: float | None = None,
    extra: str = "",
) -> str:
    """A point this many metres north of a spot in the Atlantic."""
    garmin = tag("gpxtpx:TrackPointExtension", tag("gpxtpx:hr", heart_rate))
    return (
        f'<trkpt lat="{40 + metres / METRES_A_DEGREE:.8f}" lon="-40.0"><ele>12.5</ele>'
        f"{tag('time', time and _iso(time))}"
        f"{tag('extensions', tag('power', power) + garmin + extra)}</trkpt>\n"
    )


def apple_file(*records: str, dtd: str = APPLE_DTD) -> bytes:
    return "".join([DECLARATION, dtd, APPLE_ROOT, *records, APPLE_END]).encode()


def apple_day(date: dt.date, sdnn: float, resting_hr: float, sleep_hours: float) -> str:
    waking = dt.datetime.combine(date, dt.time(7), dt.UTC)
    return (
        apple_sleep(waking - dt.timedelta(hours=sleep_hours), waking)
        + apple_record(SDNN, sdnn, waking - dt.timedelta(hours=1))
        + apple_record(RESTING_HR, resting_hr, waking, waking + dt.timedelta(hours=14))
    )


def apple_sleep(start: Time, end: Time, stage: str = "AsleepCore", source: str = "Watch") -> str:
    value = f"HKCategoryValueSleepAnalysis{stage}"
    return apple_record("HKCategoryTypeIdentifierSleepAnalysis", value, start, end, source)


def apple_record(
    kind: str, value: float | str, start: Time, end: Time | None = None, source: str = "Watch"
) -> str:
    began, ended = (
        time if isinstance(time, str) else f"{time:%Y-%m-%d %H:%M:%S %z}"
        for time in (start, end or start)
    )
    return (
        f' <Record type="{kind}" sourceName="Ana’s {source}" sourceVersion="10.1"'
        f' device="&lt;&lt;HKDevice: 0x1&gt;, name:{source}&gt;" creationDate="{ended}"'
        f' startDate="{began}" endDate="{ended}" value="{value}">\n'
        '  <MetadataEntry key="HKAlgorithmVersion" value="2"/>\n </Record>\n'
    )


def tag(name: str, content: object) -> str:
    """Nothing at all, if there is no content."""
    return "" if content in (None, "") else f"<{name}>{content}</{name}>"


def _iso(time: Time) -> str:
    return time if isinstance(time, str) else time.isoformat().replace("+00:00", "Z")


def _each_second(
    start: dt.datetime, seconds: int, power: Series, heart_rate: Series
) -> Iterator[tuple[int, dt.datetime, dict[str, Any]]]:
    for second in range(seconds):
        values = {
            name: series[second % len(series)] if isinstance(series, Sequence) else series
            for name, series in (("power", power), ("heart_rate", heart_rate))
        }
        yield second, start + dt.timedelta(seconds=second), values
