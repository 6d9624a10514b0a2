"""Saying beforehand how a hard workout should go, and counting how often it did."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass

from agentlog.content import Content, Fact, Origin, public, quoting
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.ability.level_entries import ACTIVITIES
from agents.ability.level_inputs import history_of
from agents.ability.rules.levels import Levels, Outlook, Result, level_in, outlook
from agents.readiness.inputs.lately import Lately
from athletes.models import Athlete
from training.library.difficulty import difficulty
from training.metrics.workouts import Prescription
from training.models import Workout

WORDS = {"comfortable": "Comfortable", "stretch": "A stretch", "unlikely": "Unlikely"}


@dataclass(frozen=True)
class Forecast:
    difficulty: float
    level: float
    outlook: Outlook

    @property
    def words(self) -> str:
        return WORDS[self.outlook]


def forecast(workout: Prescription, levels: Levels) -> Forecast | None:
    points = difficulty(workout) if workout.is_hard else None
    level = points and level_in(levels.get(workout.sport, {}), workout.kind)
    return Forecast(points, round(level, 1), outlook(points, level)) if points and level else None


def log_todays(lately: Lately, origin: Origin) -> None:
    if not _todays(lately):
        return
    with lately.locked(origin) as tx:
        for workout, found in _todays(lately):
            name = workout.name or workout.current
            content = Content(
                quoting("activities", f"{name}: {found.words.lower()}."),
                f"Said how {name} should go.",
                reasoning=(public("It compares its difficulty with your level, and no more."),),
                seen=(
                    Fact("Difficulty", f"{found.difficulty:g}", biometric=False),
                    Fact("Your level", f"{found.level:g}", biometric=False, sources=ACTIVITIES),
                ),
                outcome={"workout": workout.pk, **vars(found)},
            )
            key = f"outlook:{workout.pk}:{lately.today}:{found.difficulty}"
            lately.log(tx, Kind.PREDICTION, content, key=key)


def _todays(lately: Lately) -> list[tuple[Workout, Forecast]]:
    day = lately.day
    hard = [each for each in day.workouts if each.current.is_hard and each.pk not in day.finished]
    levels = lately.standing(Kind.LEVEL).get("levels") if hard else None
    return [(each, found) for each in hard if levels and (found := forecast(each.current, levels))]


def scores(athlete: Athlete, first: dt.date, today: dt.date) -> list[tuple[str, int, int]]:
    """For each outlook, in words: how many were finished, and how many were fair tests of it."""
    entries = AgentLogEntry.objects.filter(
        chain_id=athlete.chain_id,
        about__gte=first,
        kind=Kind.PREDICTION,
        key__startswith="outlook:",
    )
    outcomes = (
        read(entry, OWNER).outcome for entry in entries.select_related("stored").order_by("seq")
    )
    said = {(each["workout"], each["difficulty"]): each["outlook"] for each in outcomes if each}
    finished = defaultdict(list)
    for result in history_of(athlete, today) if said else ():
        if isinstance(result, Result) and not result.is_excused:
            finished[said.get((result.workout, result.difficulty))].append(result.went != "failed")
    return [
        (words, sum(finished[key]), len(finished[key]))
        for key, words in WORDS.items()
        if finished[key]
    ]
