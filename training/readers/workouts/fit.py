"""A FIT workout: steps, among which a repeat points back to the first of its block."""

import math
import re
from dataclasses import dataclass, field, replace

from training.library.steps import Role, Target
from training.library.written import (
    BELIEVABLE,
    MAX_STEPS,
    Draft,
    UnreadableWorkout,
    Written,
    assemble,
    check_count,
    repeated,
)
from training.metrics.thresholds import Thresholds
from training.readers.fit import framing
from training.readers.fit.profile import Workout, WorkoutStep
from training.readers.fit.sports import sport_name
from training.readers.fit.tables import Messages, Table
from training.sports import CYCLING, RUNNING, get_sport

TIMED, DISTANCE, SEND_OFF, REPS = (0, 31), 1, 28, 29
REPEAT, REPEAT_FOR_TIME, REPEAT_FOR_DISTANCE = 6, 7, 8
REPEATS = (*range(6, 14), 17, 18, 27)
# Some are averaged over a few seconds or over the lap.
SPEED, HEART_RATE, CADENCE, POWER = (0, 12), (1, 13), 3, (4, 7, 8, 9, 10)
# Up to these offsets, a target is a percentage of FTP or of maximum heart rate.
WATTS_OFFSET, BPM_OFFSET = 1000, 100
ROLES: dict[int | None, Role] = {1: "recovery", 2: "warmup", 3: "cooldown", 4: "recovery"}
# For a step that ends on the lap button, a heart rate or anything else that cannot be known.
ASSUMED_S = {"warmup": 600, "cooldown": 600, "recovery": 120, None: 300}
ASSUMED_SET_S, ASSUMED_WALL_S, REP_S = 60, 20, 4
# Nobody is asked to train below this, so such a target was written without its offset.
LEAST_BPM = 80
# A watch takes no target within a length, so a swim's pace is in the step's notes.
SWIM_PACE = re.compile(r"(\d):([0-5]\d)(?:[-–](\d):([0-5]\d))? ?/ ?100 ?m\b", re.ASCII)


def read(data: bytes, thresholds: Thresholds) -> list[Written]:
    parts = framing.split(data)
    # Unlike a recording, a workout is of no use in part.
    if any(part.fault not in (None, framing.TRAILING_BYTES) for part in parts):
        raise UnreadableWorkout("This FIT workout is damaged or cut short. Download it again.")
    return [_workout(Messages(data, part), thresholds) for part in parts]


def _workout(messages: Messages, thresholds: Thresholds) -> Written:
    about, steps = messages.table(Workout.MESSAGE), messages.table(WorkoutStep.MESSAGE)
    if len(steps) > 2 * MAX_STEPS:
        check_count(len(steps))
    name = purpose = ""
    sport = None
    if len(about):
        name, purpose = about.text(0, Workout.NAME), about.text(0, Workout.DESCRIPTION)
        sport = sport_name(about.value(0, Workout.SPORT), about.value(0, Workout.SUB_SPORT))
    reader = _Reader(steps, sport or _sport_by_targets(steps))
    if not sport:
        reader.notes.append(f"It names no sport, and was read as {reader.sport}.")
    for row in range(len(steps)):
        try:
            reader.take(row)
        except UnreadableWorkout as problem:
            raise UnreadableWorkout(f"Step {row + 1}: {problem.cause}") from None
    drafts = reader.drafts
    # Some writers call every step active, recoveries too.
    if any(draft.role == "recovery" for draft in drafts):
        drafts = [replace(draft, role=draft.role or "work") for draft in drafts]
    return assemble(
        drafts, reader.sport, thresholds, name=name, purpose=purpose, notes=reader.notes
    )


def _sport_by_targets(steps: Table) -> str:
    aims = {
        steps.value(row, WorkoutStep.TARGET[0])
        for row in range(len(steps))
        if steps.value(row, WorkoutStep.TARGET[3])
    }
    return RUNNING if aims & {*SPEED} and not aims & {*POWER} else CYCLING


@dataclass
class _Reader:
    steps: Table
    sport: str
    drafts: list[Draft] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # By a step's index, where its drafts begin.
    starts: dict[int, int] = field(default_factory=dict)

    def take(self, row: int) -> None:
        index = self.steps.value(row, WorkoutStep.INDEX)
        self.starts[row if index is None else index] = len(self.drafts)
        ending = self.steps.value(row, WorkoutStep.DURATION_TYPE)
        length = self.steps.value(row, WorkoutStep.DURATION) or 0
        if ending in REPEATS:
            self._repeat(row, ending, first=length)
        elif draft := self._lasting(row, self._aimed(row), ending, length):
            self.drafts.append(draft)
        check_count(len(self.drafts))

    def _repeat(self, row: int, ending: int | None, first: int) -> None:
        if first not in self.starts or not (block := self.drafts[self.starts[first] :]):
            raise UnreadableWorkout("It repeats steps that do not come before it.")
        times = until = self.steps.value(row, WorkoutStep.TARGET[1]) or 0
        if ending == REPEAT_FOR_TIME and all(draft.seconds for draft in block):
            times = math.ceil(until / 1000 / sum(draft.seconds for draft in block))
        elif ending == REPEAT_FOR_DISTANCE and all(draft.metres for draft in block):
            times = math.ceil(until / 100 / sum(draft.metres for draft in block))
        elif ending != REPEAT:
            times = 1
            self.notes.append(f"Step {row + 1} repeats with no set count, so its block comes once.")
        self.drafts[self.starts[first] :] = repeated(block, times)

    def _lasting(self, row: int, draft: Draft, ending: int | None, length: int) -> Draft | None:
        if ending in TIMED:
            return replace(draft, seconds=seconds) if (seconds := round(length / 1000)) else None
        if ending == DISTANCE:
            return replace(draft, metres=round(length / 100))
        sport, before = get_sport(self.sport), self.drafts[-1] if self.drafts else None
        if ending == REPS and length:
            self.notes.append(f"Each repetition is taken to last {REP_S} seconds.")
            return replace(draft, seconds=REP_S * length, cue=f"{draft.cue} ({length} reps)")
        # TrainerRoad follows a timed warm-up and cool-down with a wait for the lap button.
        is_wait = before and before.role in ("warmup", "cooldown") and draft.role
        if is_wait and before and draft.role in ("recovery", before.role):
            self.notes.append(f"Step {row + 1} only waits for the lap button, and is left out.")
            return None
        seconds = ASSUMED_SET_S if sport.in_gym else ASSUMED_S[draft.role]
        if sport.under_water and (draft.role == "recovery" or ending == SEND_OFF):
            seconds = ASSUMED_WALL_S
        lasting = f"{seconds} s" if seconds % 60 else f"{seconds // 60} min"
        self.notes.append(f"Step {row + 1} has no set length, and is taken to last {lasting}.")
        return replace(draft, seconds=seconds)

    def _aimed(self, row: int) -> Draft:
        steps = self.steps
        draft = Draft(
            cue=steps.text(row, WorkoutStep.NAME) or steps.text(row, WorkoutStep.NOTES),
            role=ROLES.get(steps.value(row, WorkoutStep.INTENSITY)),
        )
        for numbers in (WorkoutStep.TARGET, WorkoutStep.SECOND_TARGET):
            aim, zone, *given = (steps.value(row, number) for number in numbers)
            ends = sorted(end for end in given if end is not None and end >= 0)
            if not zone and not any(ends):
                continue
            if aim == CADENCE and any(ends):
                draft = replace(draft, cadence=(ends[0] or ends[-1], ends[-1]))
            elif aim in SPEED + HEART_RATE + POWER and not draft.target:
                draft = replace(draft, target=self._target(aim, zone, ends))
                if not draft.target:
                    self.notes.append(
                        f"Step {row + 1} has a target that {self.sport} does not go by here, "
                        "so it is done by feel."
                    )
        return self._in_water(row, draft) if get_sport(self.sport).under_water else draft

    def _in_water(self, row: int, draft: Draft) -> Draft:
        is_swum = self.steps.value(row, WorkoutStep.DURATION_TYPE) == DISTANCE
        if draft.role == "recovery" and not is_swum:
            return replace(draft, target=Target("percent", 0, 0), by_feel=True)
        if draft.target or not (pace := SWIM_PACE.search(self.steps.text(row, WorkoutStep.NOTES))):
            return draft
        ends = [60 * int(pace[n]) + int(pace[n + 1]) for n in (1, 3) if pace[n]]
        return replace(draft, target=Target("pace", max(ends), min(ends), "100m"))

    def _target(self, aim: int, zone: int | None, ends: list[int]) -> Target | None:
        sport = get_sport(self.sport)
        if aim in POWER and sport.on != "wheels":
            return None
        if aim in SPEED:
            if not any(ends) or not (sport.on == "foot" or sport.under_water):
                return None
            metres, per = (100, "100m") if sport.under_water else (1000, "km")
            slow, fast = (round(1000 * metres / speed) for speed in (ends[0] or ends[-1], ends[-1]))
            return Target("pace", slow, fast, per)
        if zone and (zone <= BELIEVABLE["zone"][1] or not any(ends)):
            return Target("zone" if aim in POWER else "heart_zone", zone, zone)
        low, high = ends[0], ends[-1]
        if aim in POWER and high >= WATTS_OFFSET:
            return Target("watts", max(0, low - WATTS_OFFSET), high - WATTS_OFFSET)
        if aim in POWER:
            return Target("percent", low, high)
        if high <= BPM_OFFSET:
            return Target("max_hr", max(low, BELIEVABLE["max_hr"][0]), high)
        if high < BPM_OFFSET + LEAST_BPM:
            self.notes.append("Its heart rates lack FIT's offset, and were read as they stand.")
        else:
            low, high = low - BPM_OFFSET, high - BPM_OFFSET
        return Target("bpm", max(low, BELIEVABLE["bpm"][0]), high)
