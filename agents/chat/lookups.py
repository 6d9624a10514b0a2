"""What the model may read. Each look-up answers in the product's own sentences."""

import datetime as dt
from dataclasses import dataclass, field
from typing import ClassVar

from pydantic import BaseModel, ConfigDict, Field

from agentlog import timeline
from agentlog.content import Content, Fact
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Reading, read
from agents.chat import ability
from agents.llm import facts, gates
from agents.operations.base import Day
from agents.phrases import day_name, signed
from athletes import thresholds, units
from athletes.models import Athlete, Measure
from training import bricks, history, plan
from training.models import Activity, Workout
from training.sports import CYCLING

LONGEST_SPAN = dt.timedelta(27)
MOST_ACTIVITIES, MOST_ENTRIES = 12, 8
LONGEST_NAME = 80
WITHHELD = ("activities are withheld from you; the athlete’s own pages show them", "")
AS_WRITTEN = ("give figures and times as they are written here, and call an estimate estimated", "")
WHO = {
    "agent": "Soigneur",
    "athlete": "you",
    "coach": "your own coach",
    "operator": "the operator",
}
WHERE = {"chat": " in chat", "assistant": " through an assistant"}


@dataclass
class Found:
    # A word for the model alone, such as an id, and the line itself.
    lines: list[tuple[str, str]] = field(default_factory=list)
    has_outside_text: bool = False
    has_failed: bool = False
    # Entries that the model may not read whole, which the page shows in its place.
    references: list[int] = field(default_factory=list)

    def add(self, line: str, label: str = "") -> None:
        self.lines.append((label, line))

    def __str__(self) -> str:
        return "\n".join(f"[{label}] {line}" if label else line for label, line in self.lines)


class Lookup(BaseModel):
    """Its docstring and fields describe the tool."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    key: ClassVar[str]

    def run(self, athlete: Athlete, today: dt.date) -> Found:
        raise NotImplementedError


class ReadPlan(Lookup):
    """The planned workouts, with their names, for up to four weeks."""

    key = "read_plan"
    first: Day
    last: Day

    def run(self, athlete: Athlete, today: dt.date) -> Found:
        last = min(self.last, self.first + LONGEST_SPAN)
        return workouts(athlete, self.first, last, today, named=True)


class ReadFitness(Lookup):
    """Fitness, fatigue, form and FTP, now and in the last four weeks."""

    key = "read_fitness"

    def run(self, athlete: Athlete, today: dt.date) -> Found:
        if not gates.may_see_activities(athlete):
            return Found([WITHHELD])
        found = Found()
        if state := history.state_on(athlete, today)[0]:
            figures = f"fitness is {state.fitness:.0f}, fatigue is {state.fatigue:.0f}"
            found.add(f"This morning {figures} and form is {signed(state.form)}.")
        if len(curve := history.curve(athlete, today)) > 29:
            found.add(f"Fitness four weeks earlier: {curve[-30].fitness:.0f}.")
        if ftp := thresholds.History(athlete).on(today, CYCLING).get(Measure.FTP):
            found.add(f"FTP is {ftp:.0f} W.")
        return found


class ReadAbility(Lookup):
    """What the athlete can do: estimated FTP and paces, predicted running times, and levels."""

    key = "read_ability"

    def run(self, athlete: Athlete, today: dt.date) -> Found:
        if not gates.may_see_activities(athlete):
            return Found([WITHHELD])
        return Found([AS_WRITTEN, *(("", line) for line in ability.lines(athlete, today))])


class ReadActivities(Lookup):
    """The latest finished activities between two days."""

    key = "read_activities"
    first: Day
    last: Day

    def run(self, athlete: Athlete, today: dt.date) -> Found:
        if not gates.may_see_activities(athlete):
            return Found([WITHHELD])
        found, rows = Found(), athlete.activities.filter(date__range=(self.first, self.last))
        for activity in rows.order_by("-date", "-pk")[:MOST_ACTIVITIES]:
            found.add(_activity(activity))
        # A sport is free text in a spreadsheet, as a name is anywhere.
        found.has_outside_text = bool(found.lines)
        return found


class ReadLog(Lookup):
    """The Agent Log: what was decided or changed, why, and by whom. Newest first."""

    key = "read_log"
    day: Day | None = Field(None, description="Entries about this day")
    search: str = Field("", max_length=100, description="One or two words, such as: removed goal")

    def run(self, athlete: Athlete, today: dt.date) -> Found:
        audience = gates.audience_for(athlete)
        page = timeline.page(athlete.chain_id, audience, search=self.search, about=self.day)
        readings = [each for each in page.readings if not each.content.mark or self.day]
        # Any entry can quote a ride's name or a file's.
        found = Found(has_outside_text=bool(readings))
        for reading in readings[:MOST_ENTRIES]:
            add_entry(found, athlete, reading)
        return found


LOOKUPS: tuple[type[Lookup], ...] = (ReadPlan, ReadFitness, ReadAbility, ReadActivities, ReadLog)


def workouts(
    athlete: Athlete, first: dt.date, last: dt.date, today: dt.date, *, named: bool
) -> Found:
    found, span = Found(), plan.span(athlete, first, last)
    for workout in span.workouts:
        time = "" if workout.time is None else f" at {workout.time:%H:%M}"
        state = span.state_of(workout).lower()
        load = f"load {workout.current.load:.0f}" if workout.minutes else ""
        name = quoted(workout.name) if named and workout.name else ""
        day = span.planned_on(workout.date)
        # So that "tomorrow's swim" can be told from its ride.
        sport = workout.noun if len(day) > 1 and workout.minutes else workout.sport_noun
        follows = "" if state else bricks.note(workout, day).lower()
        parts = [f"{workout.current}{time}", sport, follows, load, state, name]
        line = ", ".join(filter(None, parts))
        label = f"workout_id {workout.pk}, {spoken(workout.date, today)}"
        found.add(f"{day_name(workout.date)}: {line}.", label)
        found.has_outside_text |= named and not _has_our_name(workout)
    return found


def add_entry(found: Found, athlete: Athlete, reading: Reading) -> None:
    at = reading.at.astimezone(athlete.zone)
    who = WHO[reading.actor.role] if reading.actor else "someone"
    where = WHERE.get(reading.surface or "", "")
    found.add(f"{reading.label} entry by {who}{where}, on {day_name(at.date())} at {at:%H:%M}.")
    for line in (reading.summary, *facts.lines_of(reading.content, only_tipped=True)):
        found.add(f"{day_name(reading.about)}: {line}")

    whole = read(AgentLogEntry.objects.get(pk=reading.id), OWNER).content
    if whole.summary != reading.content.summary or _reasons(whole) != _reasons(reading.content):
        found.add("", "its reasons are withheld from you; the page shows the athlete this entry")
        found.references.append(reading.id)


def spoken(day: dt.date, today: dt.date) -> str:
    """As an athlete would name it, since a model is poor at counting days."""
    near = {0: "today, ", 1: "tomorrow, "}.get((day - today).days, "")
    return f"{near}{day:%A}"


def quoted(name: str) -> str:
    return "“" + " ".join(name.replace("“", " ").replace("”", " ").split())[:LONGEST_NAME] + "”"


def _reasons(content: Content) -> list[Fact]:
    return [fact for fact in content.seen if fact.tipped]


def _activity(activity: Activity) -> str:
    figures = [
        activity.moving_s and f"you did {round(activity.moving_s / 60)} min",
        activity.load and f"load {activity.load:.0f}",
        activity.normalized_power and f"normalised power {activity.normalized_power:.0f} W",
        activity.distance_m
        and f"distance {units.distance(activity.distance_m, activity.athlete.units)}",
    ]
    what = ", ".join(quoted(each) for each in (activity.sport, activity.name) if each)
    known = ", ".join(each for each in figures if each and isinstance(each, str))
    return f"{day_name(activity.date)}: {known or 'an activity'}, {what}."


def _has_our_name(workout: Workout) -> bool:
    template = workout.current.library_workout
    return workout.name in ("", template and template.name)
