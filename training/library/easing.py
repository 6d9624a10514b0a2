"""Makes any session shorter or easier, and keeps its character. It needs nothing but the steps."""

from dataclasses import replace
from itertools import groupby

from training.library.scale import Scale
from training.library.steps import Role, Session, Step, Target, duration
from training.library.stimulus import is_effort
from training.library.swims import LENGTH_M
from training.library.written import label_of, rpe_of
from training.metrics.thresholds import Thresholds
from training.sports import get_sport

# What is kept of a warm-up and of a cool-down, for as long as anything else can give way.
LEAST_END_S = 5 * 60
# Less than this of an easy step is not worth doing.
SHORTEST_EASY_S = 60
FEWEST_REPEATS = 2
# Of power. Speed spans a narrower range, so it falls by half as much.
LOWERED_BY = 0.05


def eased(session: Session, minutes: int | None = None, zone_cap: int | None = None) -> Session:
    """Lasting `minutes`, if that is fewer, and with nothing above `zone_cap`.

    Easy filler goes first, then the end of a long cool-down, then repeats from the last. The
    warm-up is cut only for the one effort that is left.
    """
    if minutes is not None and minutes < 1:
        raise ValueError("A session lasts at least a minute.")
    steps, sport = list(session.steps), session.sport
    if minutes and minutes < session.minutes:
        steps = _shortened(steps, 60 * minutes, sport)
    if zone_cap:
        steps = [_capped(step, zone_cap, sport) for step in steps]
    return session if tuple(steps) == session.steps else session.with_steps(steps)


def easier(session: Session) -> Session:
    """A notch easier: a third fewer repeats, or a lower target once there are only two."""
    steps, sport = list(session.steps), session.sport
    count = len(_efforts(steps, sport))
    if count > FEWEST_REPEATS:
        for _ in range(max(1, count // 3)):
            steps = _without_last_repeat(steps, sport)
        return session.with_steps(steps) if duration(steps) >= 60 else session
    share = 1 - LOWERED_BY / (1 if get_sport(sport).effort == "power" else 2)
    return session.with_steps(
        _lowered(step, share) if is_effort(step, sport) or (not count and step.high) else step
        for step in steps
    )


def _shortened(steps: list[Step], seconds: int, sport: str) -> list[Step]:
    def fixed_s(steps: list[Step]) -> int:
        cooldown = duration(step for step in steps if step.role == "cooldown")
        kept = (s for s in steps if s.role != "cooldown" and not _is_filler(s, sport))
        return duration(kept) + min(cooldown, LEAST_END_S)

    while fixed_s(steps) > seconds and len(_efforts(steps, sport)) > 1:
        steps = _without_last_repeat(steps, sport)
    # With no efforts, the easy part is the workout.
    has_recoveries = any(step.role == "recovery" for step in steps)
    least_filler = 0 if _efforts(steps, sport) else seconds // (4 if has_recoveries else 2)
    # Each in turn gives way down to its least: a role, whether its hard steps, and seconds.
    order: list[tuple[Role, bool, int]] = [
        ("work", False, least_filler),
        ("cooldown", False, LEAST_END_S),
        ("recovery", False, 0),
        ("work", True, seconds // 2),
        ("warmup", False, LEAST_END_S),
        ("work", True, seconds // 3),
        ("cooldown", False, seconds // 6),
        ("warmup", False, 0),
    ]
    for role, are_efforts, least in order:
        places = [
            place
            for place, step in enumerate(steps)
            if step.role == role and is_effort(step, sport) == are_efforts
        ]
        spare = duration(steps[place] for place in places) - least
        steps = _cut(steps, places, min(duration(steps) - seconds, spare))
    return _filled(steps, seconds, sport)


def _is_filler(step: Step, sport: str) -> bool:
    return step.role == "work" and not is_effort(step, sport)


def _efforts(steps: list[Step], sport: str) -> list[list[int]]:
    """The places of each unbroken piece of hard work."""
    runs = groupby(range(len(steps)), lambda place: is_effort(steps[place], sport))
    return [list(places) for is_hard, places in runs if is_hard]


def _without_last_repeat(steps: list[Step], sport: str) -> list[Step]:
    """The recovery that leads to it goes with it."""
    last = _efforts(steps, sport)[-1]
    first = last[0]
    while first and steps[first - 1].role == "recovery":
        first -= 1
    return steps[:first] + steps[last[-1] + 1 :]


def _cut(steps: list[Step], places: list[int], seconds: int) -> list[Step]:
    """At least this many seconds, from the last of those steps back."""
    steps = list(steps)
    for place in reversed(places):
        if seconds <= 0:
            break
        step = steps[place]
        left = max(0, step.seconds - seconds)
        if step.metres:
            metres = step.metres * left // step.seconds // LENGTH_M * LENGTH_M
            shorter = replace(step, metres=metres, seconds=step.seconds * metres // step.metres)
        else:
            is_scrap = left < SHORTEST_EASY_S < step.seconds and len(places) > 1
            shorter = step.lasting(0 if is_scrap else left)
        seconds -= step.seconds - shorter.seconds
        steps[place : place + 1] = [shorter] if shorter.seconds else []
        # A step that is gone needs no recovery before it.
        is_gone = step.role == "work" and not shorter.seconds
        if is_gone and place and steps[place - 1].role == "recovery":
            seconds -= steps[place - 1].seconds
            steps[place - 1] = steps[place - 1].lasting(0)
    return [step for step in steps if step.seconds]


def _filled(steps: list[Step], seconds: int, sport: str) -> list[Step]:
    """The time that a dropped repeat leaves is spent easily, before the cool-down."""
    if not (spare := seconds - duration(steps)):
        return steps
    last = steps[-1] if steps else None
    if last and last.role == "cooldown" and not last.metres:
        return [*steps[:-1], last.lasting(last.seconds + spare)]
    scale = Scale(sport, Thresholds())
    low, high = (0.0, 0.0) if scale.sport.under_water else scale.fractions(Target("zone", 1, 1))
    easy = Step("", spare, low, high, "recovery", (1, 2), by_feel=True)
    end = next((n for n, step in enumerate(steps) if step.role == "cooldown"), len(steps))
    if end and steps[end - 1].role == "recovery" and not steps[end - 1].metres:
        return [
            *steps[: end - 1],
            steps[end - 1].lasting(steps[end - 1].seconds + spare),
            *steps[end:],
        ]
    return [*steps[:end], replace(easy, label=label_of(easy, sport)), *steps[end:]]


def _capped(step: Step, zone_cap: int, sport: str) -> Step:
    tops = get_sport(sport).zone_tops
    if zone_cap > len(tops) or step.high <= (top := tops[zone_cap - 1]):
        return step
    low = min(step.low, top) if step.ramp else min(step.low, round(top - 0.05, 2))
    capped = replace(step, low=low, high=top, given=None, by_feel=False)
    if low == top:
        capped = replace(capped, ramp=False, backwards=False)
    if step.metres:
        # It keeps its time, and not its distance, so that the whole is no longer.
        capped = replace(capped, metres=0)
    # Its cue spoke of the harder effort.
    return replace(capped, label=label_of(capped, sport), rpe=rpe_of(capped, sport))


def _lowered(step: Step, share: float) -> Step:
    given = step.given
    if given and given.unit in ("watts", "pace"):
        factor = share if given.unit == "watts" else 1 / share
        given = replace(given, low=round(factor * given.low), high=round(factor * given.high))
    elif given and given.unit in ("bpm", "lthr", "max_hr"):
        factor = (1 + share) / 2
        given = replace(given, low=round(factor * given.low), high=round(factor * given.high))
    else:
        given = None
    low, high = round(share * step.low, 2), round(share * step.high, 2)
    seconds = round(step.seconds / share) if step.metres else step.seconds
    return replace(step, low=low, high=high, given=given, seconds=seconds)
