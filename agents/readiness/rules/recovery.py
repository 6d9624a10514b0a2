"""The signals of how well the athlete has recovered."""

import datetime as dt
from dataclasses import replace
from statistics import fmean, median
from typing import NamedTuple

from agents.readiness.rules import baselines, felt_trend, overnight_trend
from agents.readiness.rules.baselines import SCALES, Comparison, compare, outside_luteal
from agents.readiness.rules.cycle import luteal_nights
from agents.readiness.rules.overnight_trend import HEART, WEEK, Decline, Trend
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals import Level, Observation
from agents.readiness.rules.snapshot import Series, Snapshot
from training.metrics.symptoms import CHECK_IN

# The others are judged as they are: temperature is already a deviation from the athlete's normal.
NEED_A_BASELINE = ("hrv", "resting_hr", "sleep_hours", "readiness")
MOVE_WITH_THE_CYCLE = ("hrv", "resting_hr", "temperature")
FELT = ("soreness", "fatigue")
STEP_SHOWS_FOR_READINGS = 14
LUTEAL_NOTE = "Allowing for the late part of your cycle."
STEP_NOTE = "At a better level for {} nights, so your baseline starts there."
GLITCH_NOTE = (
    "Doubtful: a jump this large, with all else calm, is usually the sensor. "
    "It counts if tomorrow repeats it."
)
LIFTING_NOTE = "The last nights are back near normal, so it tips nothing."
WITH_A_CALM_HEART = "Your HRV and resting heart rate say more, so alone it tips nothing."


class Recovery(NamedTuple):
    signals: list[Observation]
    # None without HRV or resting heart rate for today, and a baseline to judge it by.
    strain: float | None


class Reading(NamedTuple):
    seen: Observation
    compared: Comparison


def observe(snapshot: Snapshot, policy: Policy, *, is_unwell: bool = False) -> Recovery:
    luteal = luteal_nights(snapshot.cycle_starts, snapshot.day)
    nights = {key: series for key in HEART if (series := series_of(key, snapshot))}
    measures = {key: outside_luteal(key, series, luteal) for key, series in nights.items()}
    trend = overnight_trend.find(measures, policy)

    def read(key: str) -> Reading:
        allowance = luteal if key in MOVE_WITH_THE_CYCLE else set()
        return _read(key, snapshot, policy, allowance, trend if key in HEART else Trend())

    hrv, resting_hr = map(read, HEART)
    others = [
        _sleep(read("sleep_hours"), policy),
        _score(read("readiness"), policy),
        _temperature(read("temperature").seen, 0 in luteal, policy),
        *_rest_mode(snapshot),
        *(_felt(read(key).seen, policy) for key in FELT),
    ]
    trends = _declining([hrv, resting_hr], nights, trend.decline, snapshot.day)
    for key in FELT:
        trends += felt_trend.observe(key, snapshot.wellness.get(key), snapshot.day, policy)

    if not (is_unwell or any(seen.level >= Level.MILD for seen in (*others, *trends))):
        hrv, resting_hr = _doubted(hrv, resting_hr, policy), _doubted(resting_hr, hrv, policy)
    heart = _heart(hrv, resting_hr, policy, 0 if trend.decline else policy.overnight_carry)
    if heart.strain is not None and not any(seen.level for seen in heart.signals):
        others = [_beside_a_calm_heart(seen, snapshot, policy) for seen in others]
    return Recovery([*heart.signals, *others, *trends], heart.strain)


def _doubted(reading: Reading, other: Reading, policy: Policy) -> Reading:
    """One night's wild figure, which the other heart signal knows nothing of."""
    compared, beside = reading.compared, other.compared.distance
    is_repeated = (compared.distance_before or 0) >= policy.overnight_low
    is_backed = beside is None or beside >= policy.overnight_mild
    if not compared.is_implausible or is_repeated or is_backed:
        return reading
    seen = replace(reading.seen, note=GLITCH_NOTE, doubt="glitch")
    return Reading(seen, compared._replace(distance=None, distance_before=None))


def _declining(
    readings: list[Reading], nights: dict[str, Series], decline: Decline | None, day: dt.date
) -> list[Observation]:
    """Listed only while there is one, and only for a measure that has moved."""
    if decline is None:
        return []
    moved = {}
    for tonight, _ in readings:
        series, usual = nights.get(tonight.key), decline.normals.get(tonight.key)
        if series and usual and (week := last_week(series, decline.began)):
            seen = Observation(
                f"{tonight.key}_trend", median(week), tonight.baseline, series.source
            )
            moved[seen] = usual.distance_to(SCALES[tonight.key].of(median(week)))
    level, note = (Level.NONE, LIFTING_NOTE) if decline.is_lifting else (Level.LOW, "")
    since, least = day - dt.timedelta(decline.began), min(1, max(moved.values(), default=1))
    return [
        replace(seen, level=level, note=note, since=since)
        for seen, distance in moved.items()
        if distance >= least
    ]


def last_week(series: Series, began: int) -> list[float]:
    return [value for value in series.values[-1 - began :] if value is not None][-WEEK:]


def _beside_a_calm_heart(seen: Observation, snapshot: Snapshot, policy: Policy) -> Observation:
    """More data must not mean more easy days. Alone, these two have to be far out to tip."""
    if seen.level != Level.MILD or seen.key not in ("sleep_hours", "readiness"):
        return seen
    # A wearable often catches only part of a night. The athlete knows.
    if seen.source == CHECK_IN:
        return seen
    if seen.key == "sleep_hours":
        hours = [each for each in snapshot.wellness[seen.key].values[-3:] if each is not None]
        is_third = len(hours) == 3 and max(hours) <= policy.sleep_floor_hours
        if is_third or hours[-1] <= policy.hardly_any_sleep_hours:
            return seen
    return replace(seen, level=Level.BORDERLINE, note=WITH_A_CALM_HEART)


def _heart(hrv: Reading, resting_hr: Reading, policy: Policy, carry: float) -> Recovery:
    strain = baselines.strain(hrv.compared.distance, resting_hr.compared.distance)
    if strain is None:
        return Recovery([hrv.seen, resting_hr.seen], None)
    before = hrv.compared.distance_before, resting_hr.compared.distance_before
    night_before = baselines.strain(*before) or 0
    weeks = [each.compared.week for each in (hrv, resting_hr) if each.compared.distance is not None]
    cuts = (policy.overnight_watch, policy.overnight_mild, policy.overnight_low)
    level = _grade(strain - min(carry * fmean(weeks), policy.overnight_most_carried), *cuts)
    if min(strain, night_before) >= policy.overnight_rest:
        level = Level.STOP

    signals = []
    for seen, compared in (hrv, resting_hr):
        distance = compared.distance or 0
        if level and distance >= min(1, policy.overnight_watch):
            seen = replace(seen, level=level)
        elif distance >= policy.overnight_mild:
            note = "Outside your range, but the other heart signal is calm."
            seen = replace(seen, note=f"{note} {seen.note}".strip())
        signals.append(seen)
    return Recovery(signals, strain)


def _sleep(reading: Reading, policy: Policy) -> Observation:
    seen, distance = reading.seen, reading.compared.distance
    if not isinstance(seen.value, float) or seen.value >= policy.enough_sleep_hours:
        return seen
    if distance is None:
        short = seen.value <= policy.sleep_floor_hours
        return replace(seen, level=Level.MILD, note="Short for anyone.") if short else seen
    return _at(seen, _grade(distance, policy.sleep_watch, policy.sleep_mild))


def _score(reading: Reading, policy: Policy) -> Observation:
    seen, distance = reading.seen, reading.compared.distance
    if distance is not None:
        return _at(seen, _grade(distance, policy.score_mild, policy.score_mild, policy.score_low))
    if isinstance(seen.value, float) and seen.value < policy.score_floor:
        return replace(seen, level=Level.MILD, note="Low on any wearable’s scale.")
    return seen


def _temperature(seen: Observation, is_luteal: bool, policy: Policy) -> Observation:
    if not isinstance(seen.value, float):
        return seen
    # Rounded, since 0.9 − 0.2 must not fall a hair short of 0.7.
    rise = round(seen.value - policy.luteal_temperature, 6) if is_luteal else seen.value
    cuts = (policy.temperature_watch, policy.temperature_mild, policy.temperature_low)
    return _at(seen, _grade(rise, *cuts))


def _rest_mode(snapshot: Snapshot) -> list[Observation]:
    """Listed only while it is on, since most athletes have no such switch."""
    series = snapshot.wellness.get("rest_mode")
    if series is None or not series.today:
        return []
    return [Observation("rest_mode", "On", None, series.source, Level.LOW, fetch=series.fetch)]


def _felt(seen: Observation, policy: Policy) -> Observation:
    if not isinstance(seen.value, float):
        return seen
    level = _grade(seen.value, policy.felt_mild, policy.felt_mild, policy.felt_low)
    if level == Level.MILD and seen.baseline is not None and seen.value <= seen.baseline:
        return replace(seen, level=Level.BORDERLINE, note="High, but usual for you.")
    return _at(seen, level)


def series_of(key: str, snapshot: Snapshot) -> Series | None:
    series = snapshot.wellness.get(key)
    sdnn = snapshot.wellness.get("hrv_sdnn")
    # SDNN stands in when it is all there is today. It keeps its own baseline.
    if key == "hrv" and sdnn and (not series or (series.today is None and sdnn.today)):
        return replace(sdnn, source=f"{sdnn.source}:sdnn")
    return series


def _read(key: str, snapshot: Snapshot, policy: Policy, luteal: set[int], trend: Trend) -> Reading:
    series = series_of(key, snapshot)
    if series is None:
        return Reading(Observation(key), Comparison())
    usual = trend.decline.normals.get(key) if trend.decline else None
    compared = compare(key, series, policy, luteal, usual, trend.left_out)
    value = None if series.today is None else float(series.today)

    note = doubt = ""
    if value is None:
        if not snapshot.night_is_over:
            note = "Read in the morning."
        elif series.is_habit:
            note, doubt = "Nothing for today yet.", "missing"
    elif compared.baseline is None and key in NEED_A_BASELINE:
        note = f"No baseline until there are {policy.baseline_readings} earlier readings."
        doubt = "no_baseline"
    else:
        if compared.step and compared.step <= STEP_SHOWS_FOR_READINGS:
            note = STEP_NOTE.format(compared.step)
        if 0 in luteal:
            note = f"{note} {LUTEAL_NOTE}".strip()
    seen = Observation(
        key, value, compared.baseline, series.source, note=note, doubt=doubt, fetch=series.fetch
    )
    return Reading(seen, compared)


def _at(seen: Observation, level: Level) -> Observation:
    return replace(seen, level=level) if level else seen


def _grade(amount: float, borderline: float, mild: float, low: float | None = None) -> Level:
    if low is not None and amount >= low:
        return Level.LOW
    if amount >= mild:
        return Level.MILD
    return Level.BORDERLINE if amount >= borderline else Level.NONE
