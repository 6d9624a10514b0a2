"""What kind of training an activity turned out to be, or a workout's steps make it."""

import re
from itertools import groupby, pairwise

import numpy as np

from training.library.effort import intensity_on_power_scale, on_power_scale
from training.library.steps import Session, Step, duration
from training.metrics.power import WINDOW_S
from training.metrics.timeline import Seconds
from training.metrics.workouts import HARD_INTENSITY, Prescription
from training.sports import POWER_ZONE_TOPS, RUNNING, SWIMMING, get_sport

# Hardest first: an effort, as a share of FTP, and the minutes above it that make a session that.
BY_TIME_ABOVE = (
    ("anaerobic", 1.30, 6),
    ("vo2max", 1.06, 10),
    ("threshold", 0.95, 15),
    ("sweet_spot", 0.86, 20),
    ("tempo", 0.76, 30),
)
# However many minutes they add up to, the hills of a long ride do not make it intervals.
SMALLEST_SHARE = {"threshold": 0.15, "sweet_spot": 0.2, "tempo": 0.3}
# With no samples, from the intensity of the whole.
BY_INTENSITY = (("threshold", 0.86), ("tempo", HARD_INTENSITY))
FEWEST_MINUTES = 5
EASIEST_ENDURANCE = 0.56
# Steps are meant, as a hill or a chase is not, so this share of the minutes is enough of them.
SMALL_DOSE = 0.3
LONG_MINUTES, LONG_RIDE_MINUTES = {RUNNING: 90, SWIMMING: 75}, 150
LONGEST_SPRINT_S, FEWEST_SPRINTS, SHORTEST_TEST_S = 45, 3, 180
HARDEST_ON_OFF = 1.4
RAMP_TEST_STEPS, RAMP_TEST_S, RAMP_TEST_TOP = 8, 480, 1.45
TEST = re.compile(r"\btest\b|\ball.out\b", re.IGNORECASE)


def stimulus_of(
    sport: str, moving_s: int | None, effort: Seconds | None, intensity: float | None
) -> str:
    """A kind of workout, or blank. `effort` is each second's, and `intensity` that of the whole."""
    if moving_s is not None and moving_s < 60 * FEWEST_MINUTES:
        return ""
    if implied := get_sport(sport).kind:
        return implied
    intensity = intensity and intensity_on_power_scale(intensity, sport)
    if effort is not None:
        effort = _smoothed(effort, sport)
        if kind := _by_time_above(effort):
            return kind
        intensity = intensity or float(effort.mean())
    elif intensity and (hard := [kind for kind, floor in BY_INTENSITY if intensity >= floor]):
        return hard[0]
    if intensity is None:
        return ""
    return "endurance" if intensity >= EASIEST_ENDURANCE else "recovery"


def kind_of(session: Session) -> str:
    """By the same efforts and minutes as an activity, with what only steps can show."""
    sport = session.sport
    if implied := get_sport(sport).kind:
        return implied
    # Standing at the wall is no part of a swim's effort.
    steps = tuple(step for step in session.steps if step.high) or session.steps
    if 1 <= sum(_is_test(step) for step in steps) <= 2 or _has_ramp_test(steps, sport):
        return "test"
    effort = _work_each_second(steps, sport)
    in_full, kind = _by_time_above(effort), _by_time_above(effort, SMALL_DOSE)
    longs = session.minutes / LONG_MINUTES.get(sport, LONG_RIDE_MINUTES)
    if (longs >= 1 and not in_full) or (longs >= 1.3 and in_full == "tempo"):
        return "long"
    kind = in_full or kind
    if _are_sprints(session.steps, sport, kind):
        return "sprint"
    if kind == "anaerobic" and _are_on_offs(session.steps, sport):
        return "vo2max"
    if kind == "sweet_spot" and sport in (RUNNING, SWIMMING):
        return "threshold" if np.median(effort[effort >= HARD_INTENSITY]) >= 0.91 else "tempo"
    main = tuple(step for step in steps if step.role in ("work", "recovery")) or steps
    mean = on_power_scale(_each_second(main), sport).mean()
    return kind or ("endurance" if mean >= EASIEST_ENDURANCE else "recovery")


def _work_each_second(steps: tuple[Step, ...], sport: str) -> Seconds:
    """Warming up and recovering count as nothing, and the unders of over-unders as their block."""
    parts = []
    for _, run in groupby(steps, lambda step: is_effort(step, sport)):
        block = tuple(run)
        is_work = np.repeat([s.role == "work" for s in block], [s.seconds for s in block])
        effort = on_power_scale(_each_second(block), sport) * is_work
        parts.append(np.maximum(effort, min(effort.mean(), 1)))
    return np.concatenate(parts).round(3)


def is_effort(step: Step, sport: str) -> bool:
    return step.role == "work" and step.middle > get_sport(sport).zone_tops[1]


def _are_sprints(steps: tuple[Step, ...], sport: str, kind: str) -> bool:
    """Each is short and from fresh. Strides make no kind, unless there are many."""
    efforts = [
        on_power_scale(step.middle, sport)
        for step, following in pairwise(steps)
        if is_effort(step, sport)
        and step.seconds <= LONGEST_SPRINT_S
        and following.seconds >= 2 * step.seconds
        and not is_effort(following, sport)
    ]
    if kind == "anaerobic" and sport == RUNNING:
        return len(efforts) >= FEWEST_SPRINTS
    are_all_out = sum(each > POWER_ZONE_TOPS[-1] for each in efforts) >= FEWEST_SPRINTS
    return are_all_out and kind in ("", "anaerobic")


def _are_on_offs(steps: tuple[Step, ...], sport: str) -> bool:
    """With rests shorter than its bursts, a set is aerobic, unless the bursts are all out."""
    bursts = [
        (step, following)
        for step, following in pairwise(steps)
        if step.role == "work" and on_power_scale(step.middle, sport) >= BY_TIME_ABOVE[0][1]
    ]
    on_offs = [
        step
        for step, following in bursts
        if following.seconds < step.seconds <= LONGEST_SPRINT_S
        and on_power_scale(step.middle, sport) < HARDEST_ON_OFF
    ]
    return 2 * duration(on_offs) > duration(step for step, _ in bursts)


def _is_test(step: Step) -> bool:
    is_free_work = step.by_feel and step.role == "work"
    return is_free_work and step.seconds >= SHORTEST_TEST_S and bool(TEST.search(step.label))


def _has_ramp_test(steps: tuple[Step, ...], sport: str) -> bool:
    """One unbroken climb, which goes on past the point where anyone must stop."""
    climb: list[Step] = []
    for step in steps:
        goes_on = climb and step.end >= step.start >= climb[-1].end and step.end > climb[-1].end
        climb = [*climb, step] if goes_on else [step]
        is_gradual = len(climb) >= RAMP_TEST_STEPS or (step.ramp and step.seconds >= RAMP_TEST_S)
        is_past = on_power_scale(step.end, sport) >= RAMP_TEST_TOP
        if is_gradual and is_past and duration(climb) >= RAMP_TEST_S:
            effort = on_power_scale(_each_second(tuple(climb)), sport)
            if (effort > 1.2).sum() >= SHORTEST_TEST_S:
                return True
    return False


def _by_time_above(effort: Seconds, dose: float = 1) -> str:
    for kind, floor, minutes in BY_TIME_ABOVE:
        needed = max(60 * minutes, SMALLEST_SHARE.get(kind, 0.08) * len(effort))
        if (effort >= floor).sum() >= dose * needed:
            return kind
    return ""


def _each_second(steps: tuple[Step, ...]) -> Seconds:
    return np.concatenate([np.linspace(step.start, step.end, step.seconds) for step in steps])


def zone_shares(effort: Seconds, sport: str) -> list[float]:
    """Of the time: easy (zones 1 and 2), moderate (zone 3) and hard."""
    bands = np.searchsorted(POWER_ZONE_TOPS[1:3], _smoothed(effort, sport).round(2))
    return [float(count) / len(bands) for count in np.bincount(bands, minlength=3)]


def planned_zone_shares(planned: Prescription) -> list[float] | None:
    if not (session := planned.session):
        return [1.0, 0.0, 0.0] if planned.zone in (1, 2) else None
    return zone_shares(_each_second(session.steps), planned.sport)


def _smoothed(effort: Seconds, sport: str) -> Seconds:
    """Out of doors, every corner brings a second or two of sprinting."""
    window = min(WINDOW_S, len(effort))
    return on_power_scale(np.convolve(effort, np.ones(window) / window, "valid"), sport)
