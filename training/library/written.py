"""Makes a session of the steps that somebody wrote, as text or in a file, within stated limits."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from training.library.roles import RECOVERY, Section, roles_of
from training.library.scale import ASSUMED_FTP, Scale
from training.library.steps import Role, Session, Step, Target, duration
from training.library.stimulus import kind_of
from training.metrics.thresholds import Thresholds
from training.metrics.workouts import MAX_MINUTES
from training.sports import get_sport

MAX_STEPS, MAX_REPEATS = 500, 100
MAX_NAME, MAX_CUE, MAX_PURPOSE = 80, 120, 1000
# As fractions of threshold.
MOST_POWER, MOST_SPEED = 10, 3
# The least and the most that each unit can mean.
BELIEVABLE = {
    "zone": (1, 7),
    "heart_zone": (1, 7),
    "lthr": (30, 130),
    "max_hr": (30, 100),
    "bpm": (40, 240),
    "pace": (1, 3600),
}
MOST_CADENCE = 250
# Of a whole workout, as a share of FTP. A short one can be harder, and is not judged.
USUAL_INTENSITY, HIGHEST_INTENSITY, SHORTEST_JUDGED_S = 0.8, 0.95, 30 * 60
# Beyond anyone, even with a threshold that is well out of date.
IMPOSSIBLE_INTENSITY = 1.4

ZONE_LABELS = ("Easy", "Endurance", "Tempo", "Threshold", "VO2max", "Very hard", "Sprint")
ZONE_RPE = ((1, 2), (3, 4), (5, 6), (7, 8), (8, 9), (9, 10), (10, 10))
ROLE_LABELS = {"warmup": "Warm up", "recovery": "Recover", "cooldown": "Cool down"}
# For the load of a step with no target: words of its cue, and the share of FTP that they suggest.
# An all-out effort goes by its length instead.
ALL_OUT = re.compile(r"\b(sprints?|max|maximal|all.out|test|flat out)\b", re.IGNORECASE)
ALL_OUT_EFFORTS = ((20, 2.0), (60, 1.5), (180, 1.25), (480, 1.15), (1800, 1.05))
FELT = (
    (r"rpe:? ?(9|10)", 1.12),
    (r"rpe:? ?[78]", 1.0),
    (r"rpe:? ?[56]", 0.83),
    (r"rpe:? ?[12]", 0.5),
    (r"recover\w*|rest|off|walk|cool.?down", 0.5),
    (r"easy|jog|warm.?up|gentle", 0.6),
    (r"strides?|vo2\w*|hard|fast", 1.12),
    (r"threshold|ftp|css", 1.0),
    (r"sweet.?spot", 0.9),
    (r"tempo", 0.83),
)
USUAL_EFFORT = 0.65
CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


class UnreadableWorkout(Exception):
    """Its message is for the author. `line` counts from 1, and is None if no one line is wrong."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"Line {line}: {cause}" if line else cause)
        self.cause, self.line = cause, line


@dataclass(frozen=True)
class Draft:
    """A step as it was written. It has either seconds or metres."""

    seconds: int = 0
    metres: int = 0
    target: Target | None = None
    ramp: bool = False
    falls: bool = False
    by_feel: bool = False
    cue: str = ""
    cadence: tuple[int, int] | None = None
    section: Section = ""
    # Only if the author said it outright.
    role: Role | None = None
    line: int | None = None


@dataclass(frozen=True)
class Written:
    session: Session
    # Blank if none was given.
    name: str
    kind: str
    # What was assumed or set aside, for the author to see.
    notes: tuple[str, ...] = ()

    @property
    def sport(self) -> str:
        return self.session.sport

    @property
    def minutes(self) -> int:
        return self.session.minutes


def repeated(drafts: Sequence[Draft], times: int, line: int | None = None) -> list[Draft]:
    if not 1 <= times <= MAX_REPEATS:
        raise UnreadableWorkout(f"Steps can be repeated from 1 to {MAX_REPEATS} times.", line)
    check_count(times * len(drafts), line)
    return list(drafts) * times


def check_count(steps: int, line: int | None = None) -> None:
    if steps > MAX_STEPS:
        raise UnreadableWorkout(
            f"A workout can have {MAX_STEPS} steps at most, with repeats written out.", line
        )


def assemble(
    drafts: Sequence[Draft],
    sport: str,
    thresholds: Thresholds,
    *,
    name: str = "",
    purpose: str = "",
    notes: Iterable[str] = (),
    assumed_ftp: int = 0,
) -> Written:
    if not drafts:
        raise UnreadableWorkout("It has no steps.")
    check_count(len(drafts))
    scale = Scale(sport, thresholds, assumed_ftp or _likely_ftp(drafts))
    steps, total = [], 0
    for draft in drafts:
        steps.append(_step(draft, scale))
        if (total := total + steps[-1].seconds) > 60 * MAX_MINUTES:
            raise UnreadableWorkout("A workout can last 24 hours at most.", draft.line)
    if duration(steps) < 60:
        raise UnreadableWorkout("A workout lasts at least a minute.")

    roles = roles_of(steps, [draft.section for draft in drafts], sport)
    session = Session((), (), 0, sport, tidy(purpose, MAX_PURPOSE)).with_steps(
        _in_role(step, draft.role or role, sport)
        for step, draft, role in zip(steps, drafts, roles, strict=True)
    )
    said = dict.fromkeys((*notes, *scale.assumed.values(), *_doubts(session)))
    return Written(session, tidy(name, MAX_NAME), kind_of(session), tuple(said))


def _doubts(session: Session) -> list[str]:
    """Some files are meant for a threshold of 100 W, or give "all out" as a huge target."""
    seconds = duration(session.steps)
    if seconds < SHORTEST_JUDGED_S or session.load <= IMPOSSIBLE_INTENSITY**2 * seconds / 36:
        return []
    return [f"Nobody could finish it as written, so its load of {session.load:,.0f} is too high."]


def _likely_ftp(drafts: Sequence[Draft]) -> int:
    """The usual one, unless a rider who had it could not finish these watts."""
    parts = [
        (draft.seconds, (target.low + target.high) / 2)
        for draft in drafts
        if (target := draft.target) and target.unit == "watts"
    ]
    if (total := sum(seconds for seconds, _ in parts)) < SHORTEST_JUDGED_S:
        return ASSUMED_FTP
    # A cube, as a fourth power would make too much of a sprint that is not smoothed.
    watts: float = (sum(seconds * each**3 for seconds, each in parts) / total) ** (1 / 3)
    if watts <= HIGHEST_INTENSITY * ASSUMED_FTP:
        return ASSUMED_FTP
    return 10 * round(watts / USUAL_INTENSITY / 10)


def tidy(words: str, most: int) -> str:
    return CONTROLS.sub(" ", words).strip()[:most].strip()


def effort_by_feel(cue: str, seconds: int, scale: Scale) -> float:
    """A guess, for the load and the kind. Nobody is held to it."""
    if scale.sport.under_water and seconds and RECOVERY.match(cue):
        return 0.0
    effort = next((each for words, each in FELT if re.search(rf"(?i)\b({words})\b", cue)), None)
    if ALL_OUT.search(cue) and not (effort and effort < USUAL_EFFORT):
        effort = next((each for most, each in ALL_OUT_EFFORTS if 0 < seconds <= most), 1.0)
    return scale.from_power(effort or USUAL_EFFORT)


def rpe_of(step: Step, sport: str) -> tuple[int, int]:
    return ZONE_RPE[_zone(step, sport) - 1]


def label_of(step: Step, sport: str) -> str:
    """For a step with no cue."""
    if not step.high:
        return "Rest"
    return ROLE_LABELS.get(step.role) or (
        "By feel" if step.by_feel else ZONE_LABELS[_zone(step, sport) - 1]
    )


def _zone(step: Step, sport: str) -> int:
    return 1 + bisect_left(get_sport(sport).zone_tops, round(step.middle, 4))


def _step(draft: Draft, scale: Scale) -> Step:
    cue, target = tidy(draft.cue, MAX_CUE), draft.target
    if draft.seconds <= 0 and draft.metres <= 0:
        raise UnreadableWorkout("A step needs a length of more than nothing.", draft.line)
    if draft.cadence and not 0 < draft.cadence[0] <= draft.cadence[1] <= MOST_CADENCE:
        raise UnreadableWorkout(f"A cadence is from 1 to {MOST_CADENCE} rpm.", draft.line)
    if target:
        low, high = _fractions(target, scale, draft.line)
    else:
        meant = cue or ROLE_LABELS.get(draft.role or draft.section, "")
        low = high = effort_by_feel(meant, draft.seconds, scale)
    if draft.metres and not high:
        raise UnreadableWorkout("A distance cannot be covered at no speed.", draft.line)
    is_ramp = draft.ramp and target is not None and target.low != target.high
    return Step(
        label=cue,
        seconds=draft.seconds or max(1, scale.seconds(draft.metres, (low + high) / 2)),
        low=low,
        high=high,
        role="work",
        rpe=(0, 0),
        ramp=is_ramp,
        by_feel=draft.by_feel or not target,
        metres=draft.metres,
        cadence=draft.cadence,
        given=target if target and target.unit != "percent" else None,
        backwards=is_ramp and draft.falls,
    )


def _fractions(target: Target, scale: Scale, line: int | None) -> tuple[float, float]:
    sport = scale.sport
    by_pace = sport.effort in ("pace", "swim_pace") or sport.on == "foot"
    if target.unit == "watts" and sport.on != "wheels":
        raise UnreadableWorkout(f"Watts are for rides, and this is {sport.label.lower()}.", line)
    if target.unit == "pace" and not by_pace:
        raise UnreadableWorkout(
            f"A pace is for runs and swims, and this is {sport.label.lower()}.", line
        )
    least, most = BELIEVABLE.get(target.unit, (0, 10_000))
    if not all(least <= end <= most for end in (target.low, target.high)):
        raise UnreadableWorkout(f"A target of this sort is from {least:,} to {most:,}.", line)
    low, high = scale.fractions(target)
    if high > (most := MOST_SPEED if by_pace else MOST_POWER):
        raise UnreadableWorkout(f"A target can be {100 * most:,}% of threshold at most.", line)
    return low, high


def _in_role(step: Step, role: Role, sport: str) -> Step:
    backwards = step.ramp and step.falls != (role == "cooldown")
    step = replace(step, role=role, backwards=backwards, rpe=rpe_of(step, sport))
    return replace(step, label=step.label or label_of(step, sport))
