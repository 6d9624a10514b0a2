"""Logging each race's prediction beforehand, and scoring it against the result."""

import datetime as dt
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal

from django.db.models import QuerySet
from pydantic import TypeAdapter

from agentlog.content import Content, Fact, Origin, Sentence, public
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.ability import predictions
from agents.planning.inputs import events, runs
from agents.readiness.inputs.lately import Lately
from athletes import units
from athletes.models import Athlete
from athletes.transactions import atomic_for
from training.events import EVENTS, pacing
from training.events.pacing import Ability, Course
from training.events.race_evidence import Basis
from training.events.race_times import Prediction
from training.marked_done import placeholders
from training.metrics.races import Result, clock
from training.models import Goal
from training.sports import RUNNING, VAGUE

KEY = "race-prediction:"
ACTIVITIES = ("activities",)
# A watch measures a course a little long or short. Further off, it was another distance.
SAME_DISTANCE = 0.04


@dataclass(frozen=True)
class Receipt:
    basis: Basis
    # On the level, with any climbing counted as distance.
    km: float
    prediction: Prediction


@dataclass(frozen=True)
class EventReceipt:
    """For an event that is more than a run."""

    course: Course
    ability: Ability
    seconds: int


RECEIPT, EVENT_RECEIPT = TypeAdapter(Receipt), TypeAdapter(EventReceipt)


@dataclass(frozen=True)
class Logged:
    entry_id: int
    seconds: int
    legs: list[int]


@dataclass(frozen=True)
class ScoredRace:
    entry_id: int
    date: dt.date
    name: str
    prediction: Prediction
    # None until a run of that distance is recorded on the day.
    seconds: float | None

    @property
    def error_percent(self) -> float | None:
        """Above 0 if the prediction was too slow."""
        return 100 * (self.prediction.seconds / self.seconds - 1) if self.seconds else None

    @property
    def is_inside(self) -> bool:
        return self.prediction.low <= (self.seconds or 0) <= self.prediction.high


@dataclass(frozen=True)
class RaceScores:
    races: list[ScoredRace]

    @property
    def errors(self) -> list[float]:
        return [abs(error) for race in self.races if (error := race.error_percent) is not None]

    @property
    def mean_error_percent(self) -> float | None:
        return fmean(self.errors) if self.errors else None

    @property
    def inside(self) -> int:
        return sum(race.is_inside for race in self.races)


def log_races(lately: Lately, origin: Origin) -> None:
    """On the eve or the morning, whichever comes first. Never once the day has a run."""
    athlete, day = lately.athlete, lately.today
    goals = [goal for goal in lately.goals if goal.date == day and goal.distance_km is not None]
    for goal in goals:
        if goal.event in EVENTS and EVENTS[goal.event].sports != (RUNNING,):
            _log_event(goal, origin)
    races = [(goal, km) for goal in goals if (km := predictions.running_km(goal))]
    if not races:
        return
    with atomic_for(athlete, origin) as tx:
        if day < tx.today or athlete.activities.filter(date=day, sport=RUNNING).exists():
            return
        for goal, km in races:
            key = f"{KEY}{goal.pk}:{day}:{km:g}"
            if not tx.chain.find(key) and (basis := runs.basis_of(athlete, tx.today)):
                level = predictions.level_km(goal)
                content = _content(goal, km, Receipt(basis, level, basis.predict(level)))
                tx.log(Kind.PREDICTION, content, about=day, key=key)


def entries_of(athlete: Athlete) -> QuerySet[AgentLogEntry]:
    """By their key, since workouts' outlooks share the kind and far outnumber these."""
    own = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, kind=Kind.PREDICTION)
    return own.filter(key__startswith=KEY).select_related("stored").order_by("about", "seq")


def logged_for(goal: Goal) -> Logged | None:
    """The last from before the race, unless the goal has since become another event."""
    for entry in entries_of(goal.athlete).filter(about=goal.date).reverse():
        outcome = read(entry, OWNER).outcome
        said = outcome.get("race") or outcome.get("event") or {}
        legs = said.get("legs") or [said.get("seconds")]
        is_same = (said.get("goal"), said.get("km")) == (goal.pk, goal.distance_km)
        if is_same and len(legs) == len(EVENTS[goal.event].legs):
            return Logged(entry.pk, said["seconds"], legs)
    return None


def replay(stored: dict[str, Any]) -> Literal["same", "differs"]:
    if "course" in stored:
        event = EVENT_RECEIPT.validate_python(stored)
        seconds = round(pacing.estimate(event.course, event.ability).seconds)
        return "same" if seconds == event.seconds else "differs"
    receipt = RECEIPT.validate_python(stored)
    return "same" if receipt.basis.predict(receipt.km) == receipt.prediction else "differs"


def race_scores(athlete: Athlete, first: dt.date, last: dt.date) -> RaceScores:
    """Oldest first. If a goal's distance was corrected, its later prediction counts."""
    latest = {}
    for entry in entries_of(athlete).filter(about__range=(first, last)):
        if race := read(entry, OWNER).outcome.get("race"):
            latest[race["goal"], entry.about] = entry, race
    return RaceScores(
        [
            ScoredRace(
                entry.pk,
                entry.about,
                race["name"],
                Prediction(*(race[name] for name in Prediction._fields)),
                _time_run(athlete, entry.about, race["km"]),
            )
            for entry, race in latest.values()
        ]
    )


def _log_event(goal: Goal, origin: Origin) -> None:
    athlete, day = goal.athlete, goal.date
    with atomic_for(athlete, origin) as tx:
        begun = athlete.activities.filter(date=day, sport__in=[*EVENTS[goal.event].sports, *VAGUE])
        if day < tx.today or begun.exists():
            return
        ability = events.ability_for(goal, tx.today)
        course = events.course_of(goal, ability)
        if not (timing := pacing.estimate(course, ability)).is_known:
            return
        seconds, legs = round(timing.seconds), [round(leg.seconds) for leg in timing.legs]
        said = {"goal": goal.pk, "name": goal.name, "km": course.km, "seconds": seconds}
        content = Content(
            Sentence(f"Predicted {clock(seconds)} for “{goal.name}”.", False, ACTIVITIES),
            f"Predicted a time for “{goal.name}”.",
            reasoning=(
                public("From your thresholds and the course. It knows nothing of weather."),
            ),
            outcome={"event": said | {"legs": legs}},
            receipt=EVENT_RECEIPT.dump_python(EventReceipt(course, ability, seconds), mode="json"),
        )
        key = f"{KEY}{goal.pk}:{day}:{course.km:g}:{course.climbing_m:.0f}"
        tx.log(Kind.PREDICTION, content, about=day, key=key)


def _time_run(athlete: Athlete, day: dt.date, km: float) -> float | None:
    """What is marked as a race comes first, and needs no distance of its own."""

    # Tapping Done repeats the planned minutes, which are no result.
    tapped = set(placeholders(athlete).filter(date=day).values_list("pk", flat=True))
    times = [
        (not run.is_race, not run.km, run.seconds)
        for run in runs.runs_between(athlete, day, day)
        if run.seconds and run.id not in tapped and not Result(km, run.seconds).fault
        if (abs(run.km / km - 1) <= SAME_DISTANCE if run.km else run.is_race)
    ]
    return min(times)[-1] if times else None


def _content(goal: Goal, km: float, receipt: Receipt) -> Content:
    said, athlete = receipt.prediction, goal.athlete
    summary = (
        f"Predicted {clock(said.seconds)} for “{goal.name}”, "
        f"and most likely {clock(said.low)} to {clock(said.high)}."
    )
    seen = [Fact("Distance", units.distance(1000 * km, athlete.units), biometric=False)]
    if goal.minutes:
        seen.append(Fact("Your goal", clock(60 * goal.minutes), biometric=False))
    unknown = "weather" if receipt.km > km else "hills or weather"
    return Content(
        Sentence(summary, biometric=False, sources=ACTIVITIES),
        f"Predicted a time for “{goal.name}”.",
        seen=tuple(seen),
        reasoning=(
            Sentence(predictions.described(receipt.basis, athlete), False, ACTIVITIES),
            public(f"The range should hold 8 results in 10. It knows nothing of {unknown}."),
        ),
        outcome={"race": {"goal": goal.pk, "name": goal.name, "km": km, **said._asdict()}},
        receipt=RECEIPT.dump_python(receipt, mode="json"),
    )
