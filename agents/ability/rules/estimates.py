"""Thresholds from ordinary training, tests and races, each with a range and its efforts."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise
from statistics import median

from agents.ability.rules.estimates_efforts import Effort, Performance, cruising, efforts_in
from agents.ability.rules.estimates_fit import POWER, SPEED, Fit, Limits, fit
from training.sports import CYCLING, RUNNING, SWIMMING

# Raise it whenever the same training could give other estimates.
ESTIMATES_VERSION = 1

# Efforts this far apart still describe one athlete, and an estimate lasts this long after them.
TOGETHER, LASTS = dt.timedelta(90), dt.timedelta(180)
# Days until the range begins to widen and the value to fall, and by what share a day.
WIDENS_AFTER, WIDENS_BY, FALLS_AFTER, FALLS_BY = 28, 0.0007, 90, 0.0004
OF_20_MINUTES = 0.95
OF_12_MINUTES = {CYCLING: 0.90, RUNNING: 0.93}
# A smaller change is within a meter's error. A larger one from one effort is more likely a fault.
SMALLEST_CHANGE, LARGEST_CHANGE = 0.03, 0.25
# Riegel's exponent, the races that it suits, and how long each sport's threshold can be held.
RIEGEL, RACE_S, HELD_S = 1.06, (210, 5 * 3600), {RUNNING: 3600, SWIMMING: 1800}
# In metres a second: a little over the records for a mile and for 200 m.
FASTEST = {RUNNING: 7.3, SWIMMING: 2.0}
# An all-out effort takes the pulse to these shares of its threshold and its maximum, or else here.
OF_LTHR, OF_MAX_HR, LOWEST_PEAK = 0.95, 0.87, 140
PEAK_S, PEAKS_AGREE = 10, 5
THRESHOLD_OF = {CYCLING: "ftp", RUNNING: "pace", SWIMMING: "swim_pace"}
# A pace is the seconds that so many metres take.
PACE_METRES = {"pace": 1000, "swim_pace": 100}


@dataclass(frozen=True)
class Training:
    """All that the model reads, for one sport."""

    day: dt.date
    sport: str
    performances: tuple[Performance, ...]
    # The thresholds in force now, by measure, and the sport's own on each activity's day, by id.
    thresholds: dict[str, float] = field(default_factory=dict)
    at_the_time: dict[int, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    efforts: tuple[Effort, ...]
    # It rests on a planned test. Any other effort shows only the least that the athlete can do.
    is_tested: bool = False

    @property
    def date(self) -> dt.date:
        return max(effort.date for effort in self.efforts)

    def on(self, day: dt.date) -> "Estimate":
        age = (day - self.date).days
        wider, kept = (
            WIDENS_BY * max(age - WIDENS_AFTER, 0),
            1 - FALLS_BY * max(age - FALLS_AFTER, 0),
        )
        low, high = self.low * kept * (1 - wider), self.high * (1 + wider / 2)
        return replace(self, value=self.value * kept, low=low, high=high)

    def as_pace(self, metres: int) -> "Estimate":
        return replace(
            self, value=metres / self.value, low=metres / self.high, high=metres / self.low
        )


def estimate(training: Training) -> dict[str, Estimate]:
    """By measure, with `critical_power` and `w_prime` or `critical_speed`. Only what is shown."""
    sport, found, measure = training.sport, {}, THRESHOLD_OF[training.sport]
    lately = [each for each in training.performances if each.date >= training.day - LASTS]
    candidates = [shown for each in lately for shown in _shown_by(each, training)]
    if sport == SWIMMING:
        candidates += _critical_swim_speeds(lately)
    elif line := _latest_fit(training, POWER if sport == CYCLING else SPEED):
        found = _from_fit(line, sport, lately)
        candidates.append(found.pop("threshold"))
    if best := _best(candidates):
        found[measure] = best
    hard = [effort for each in candidates for effort in each.efforts]
    heart = _heart_rates(lately, hard, training.thresholds)
    found = {name: each.on(training.day) for name, each in found.items()}
    if measure in found and measure in PACE_METRES:
        found[measure] = found[measure].as_pace(PACE_METRES[measure])
    return found | heart


def threshold_shown_by(best_20_minutes: float | None, best_hour: float | None) -> float:
    return max(OF_20_MINUTES * (best_20_minutes or 0), best_hour or 0)


def from_race(race: Performance, sport: str) -> Estimate | None:
    """Threshold speed. The further the race was from that length, the less it says."""
    seconds, speed = race.moving_s or 0, race.speed or 0
    if race.bests and 0.75 * seconds <= max(race.bests):
        # The curve allows for hills, and has no jumps of the GPS.
        seconds, speed = max(race.bests.items())
    if not (RACE_S[0] <= seconds <= RACE_S[1] and 0 < speed <= FASTEST[sport]):
        return None
    ratio = seconds / HELD_S[sport]
    margin = 0.03 if 0.25 <= ratio <= 2 else 0.06
    effort = Effort(race.activity_id, race.date, seconds, speed)
    return _around(speed * ratio ** (1 - 1 / RIEGEL), margin, effort)


def _around(value: float, margin: float, *efforts: Effort, is_tested: bool = False) -> Estimate:
    return Estimate(value, value * (1 - margin), value * (1 + margin), efforts, is_tested)


def _best(candidates: list[Estimate]) -> Estimate | None:
    """The highest of the latest, unless a test has since shown less."""
    if not candidates:
        return None
    tests = [each.date for each in candidates if each.is_tested]
    since = max([max(each.date for each in candidates) - TOGETHER, *tests])
    return max((each for each in candidates if each.date >= since), key=lambda each: each.value)


def _shown_by(done: Performance, training: Training) -> Iterator[Estimate]:
    """What one activity shows alone: as a race, as a test, or by beating the threshold."""
    sport, bests = training.sport, done.bests
    if sport in HELD_S and done.is_race and (raced := from_race(done, sport)):
        yield raced
    if sport == SWIMMING:
        return
    shares = {1200: OF_20_MINUTES, 3600: 1.0}
    if sport == RUNNING and done.test_s == 1800:
        shares[1800] = 1.0
    if done.test_s == 720:
        shares[720] = OF_12_MINUTES[sport]
    if not (shown := [(share * bests[s], s) for s, share in shares.items() if s in bests]):
        return
    (value, seconds), is_tested = max(shown), (done.test_s or 0) >= 720
    if held := training.at_the_time.get(done.activity_id):
        change = value / (held if sport == CYCLING else 1000 / held) - 1
        counts = abs(change) <= LARGEST_CHANGE and (is_tested or change >= SMALLEST_CHANGE)
    else:
        counts = is_tested
    if counts:
        effort = Effort(done.activity_id, done.date, seconds, bests[seconds])
        yield _around(value, 0.05 if seconds == 720 else 0.03, effort, is_tested=is_tested)


def _latest_fit(training: Training, limits: Limits) -> Fit | None:
    done = training.performances
    efforts = {each.activity_id: efforts_in(each, limits.eased) for each in done}
    usual = [value for each in done if (value := cruising(each, efforts[each.activity_id]))]
    least = limits.over_cruising * median(usual) if usual else 0
    peak = _least_peak(training)
    hard = [
        effort
        for each in done
        if each.is_race or each.test_s or each.pulse.get(PEAK_S, peak) >= peak
        for effort in efforts[each.activity_id]
        if effort.value >= least
    ]
    held = training.thresholds.get(THRESHOLD_OF[training.sport])
    held = held and (held if training.sport == CYCLING else 1000 / held)
    meant = {each.activity_id for each in done if each.is_race or each.test_s}
    for last in sorted({e.date for e in hard if e.date >= training.day - LASTS}, reverse=True):
        bests: dict[int, float] = {}
        # Whatever was done since must fit under the line too.
        for each in done:
            if each.date > last - TOGETHER:
                bests |= {s: v for s, v in each.bests.items() if v > bests.get(s, 0)}
        line = fit([e for e in hard if last - TOGETHER < e.date <= last], bests, limits)
        if line and line.critical >= least:
            was_meant = any(effort.activity_id in meant for effort in line.efforts)
            if was_meant or line.critical >= limits.of_threshold * (held or 0):
                return line
    return None


def _least_peak(training: Training) -> float:
    """The pulse under which an effort was not all-out. The one highest reading may be a fault."""
    known = training.thresholds
    if "lthr" in known or "max_hr" in known:
        return min(OF_LTHR * known.get("lthr", 999), OF_MAX_HR * known.get("max_hr", 999))
    peaks = sorted(each.pulse.get(PEAK_S, 0) for each in training.performances)
    return max([LOWEST_PEAK, *(OF_MAX_HR * peak for peak in peaks[-2:-1])])


def _from_fit(line: Fit, sport: str, done: list[Performance]) -> dict[str, Estimate]:
    margin = 0.025 + max(abs(line.miss(each.seconds, each.value)) for each in line.efforts) / 2
    longest = max(line.efforts, key=lambda each: each.seconds)
    is_tested = any(each.test_s for each in done if each.activity_id == longest.activity_id)
    critical = _around(line.critical, margin, *line.efforts, is_tested=is_tested)
    value = min(line.critical, OF_20_MINUTES * line.at(1200)) if sport == CYCLING else line.critical
    # Few can hold their critical power or speed for a whole hour.
    threshold = replace(critical, value=value, low=value * (0.98 - margin))
    if sport != CYCLING:
        return {"critical_speed": critical, "threshold": threshold}
    w_prime = _around(line.reserve, 6 * margin, *line.efforts)
    return {"critical_power": critical, "w_prime": w_prime, "threshold": threshold}


def _critical_swim_speeds(done: list[Performance]) -> Iterator[Estimate]:
    """From two time trials, such as 200 m and 400 m: the extra distance over the extra time."""
    trials = [
        Effort(each.activity_id, each.date, each.moving_s, each.speed)
        for each in done
        if each.moving_s and each.speed
        # A test workout's recording also holds its warm-up and its rests.
        if each.is_race or each.moving_s <= 1.5 * (each.test_s or 0)
        if 90 <= each.moving_s <= HELD_S[SWIMMING] and each.speed <= FASTEST[SWIMMING]
    ]
    for short, long in combinations(sorted(trials, key=lambda each: each.seconds), 2):
        if long.seconds >= 1.8 * short.seconds and abs(long.date - short.date) < TOGETHER / 3:
            metres = long.seconds * long.value - short.seconds * short.value
            speed = metres / (long.seconds - short.seconds)
            if 0.8 * long.value <= speed < long.value:
                yield _around(speed, 0.03, short, long, is_tested=True)


def _heart_rates(
    done: list[Performance], hard: list[Effort], known: dict[str, float]
) -> dict[str, Estimate]:
    """From activities that are known to have been hard, or that beat the maximum in force."""
    lengths = {each.activity_id: each.seconds for each in sorted(hard, key=lambda e: e.seconds)}
    lengths |= {each.activity_id: each.moving_s or 0 for each in done if each.is_race}
    lengths |= {each.activity_id: each.test_s for each in done if each.test_s}
    found, peaks, held = {}, [], []
    for each in done:
        peak = each.pulse.get(PEAK_S, 0)
        if peak >= LOWEST_PEAK and (each.activity_id in lengths or peak > known.get("max_hr", 999)):
            peaks.append(Effort(each.activity_id, each.date, PEAK_S, peak))
            if 1080 <= lengths.get(each.activity_id, 0) <= 5400 and 1200 in each.pulse:
                effort = Effort(each.activity_id, each.date, 1200, each.pulse[1200])
                value = max(0.98 * effort.value, each.pulse.get(3600, 0))
                held.append(_around(value, 0.03, effort, is_tested=bool(each.test_s)))
    if best := _best(held):
        found["lthr"] = best
    peaks.sort(key=lambda each: -each.value)
    for top, second in pairwise(peaks):
        if top.value - second.value <= PEAKS_AGREE:
            return found | {
                "max_hr": Estimate(top.value, second.value, top.value + 8, (top, second))
            }
    return found
