"""Athletes to measure with. A few live their days for real, and the rest are copies of those."""

import datetime as dt
import random
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice

import time_machine
from django.db import connection, transaction
from django.utils import timezone

from agentlog.content import AGENT, Origin
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry, Chain
from agentlog.reading import OWNER, Reading, read
from agentlog.writing import LockedChain
from agents.jobs import schedule
from agents.planning.goals import plan_for
from athletes.models import Athlete, Consent, Job, Threshold
from tests.e2e.site import midday_zone
from tests.rider import Rider, csv
from training import plan
from training.models import Activity, Goal, PlanSettings, Season, WellnessDay, Workout

WEEKLY_MINUTES = [0, 75, 90, 75, 45, 180, 120]
USUAL_NIGHT = {"hrv": (60, 5), "resting_hr": (50, 1.5), "sleep_hours": (7.5, 0.4)}
BAD_NIGHT = {"hrv": 36, "resting_hr": 60, "sleep_hours": 5}
# What a copy takes from its original. It starts a log of its own, since a hash names its chain.
COPIED = (Consent, Threshold, Activity, WellnessDay, Goal, PlanSettings, Season, Workout)


class Life(Rider):
    """A cyclist with a wearable, who follows the coach's plan for a goal some months off."""

    def __init__(self, clock: time_machine.Traveller, history_days: int, seed: int = 0) -> None:
        super().__init__(f"rider-{secrets.token_hex(4)}", clock, timezone=midday_zone())
        self.chance = random.Random(seed)
        self._add_history(history_days)
        self.aim_at(self.day(140))

    def aim_at(self, goal: dt.date) -> None:
        plan_for(self.athlete, goal, {"weekly_minutes": WEEKLY_MINUTES}, self.origin)

    def tick(self) -> None:
        """For this athlete alone, since others may be living at another hour."""
        schedule.attend([self.athlete.pk], timezone.now())
        self.work()

    def wake_up(self, *, badly: bool = False) -> None:
        """The next day, up to the moment before its morning call."""
        self.go_to("06:00", 1)
        self.upload(csv([{"date": self.day(), **self._night(), **(BAD_NIGHT if badly else {})}]))
        self.tick()
        self.go_to("06:30")

    def see_out_the_day(self) -> None:
        self.tick()
        for change in self.athlete.changes.filter(state="pending"):
            self.answer(change, "approve")
        self.go_to("18:00")
        for workout in plan.workouts(self.athlete).filter(date=self.day(), minutes__gt=0):
            self.train(workout)
        self.tick()
        self.go_to("20:00")
        self.tick()

    def train(self, workout: Workout) -> None:
        done = {"sport": "cycling", "minutes": workout.minutes, "load": workout.current.load}
        self.upload(csv([{"date": self.day(), **done}]))

    def live(self, days: int) -> None:
        for _ in range(days):
            self.wake_up(badly=self.chance.random() < 0.1)
            self.see_out_the_day()

    def _add_history(self, length: int) -> None:
        days, athlete = [self.day(-back) for back in range(length)], self.athlete
        ridden = {day: WEEKLY_MINUTES[day.weekday()] for day in days if day.weekday()}
        Activity.objects.bulk_create(
            Activity(
                athlete=athlete,
                date=day,
                sport="cycling",
                moving_s=60 * minutes,
                load=minutes * self.chance.uniform(0.6, 0.9),
                decoupling=self.chance.uniform(0, 5),
            )
            for day, minutes in ridden.items()
        )
        planned = ({"kind": "endurance", "minutes": minutes} for minutes in ridden.values())
        Workout.objects.bulk_create(
            Workout(athlete=athlete, date=day, planned=each, **each)
            for day, each in zip(ridden, planned, strict=True)
        )
        WellnessDay.objects.bulk_create(
            WellnessDay(athlete=athlete, date=day, source="csv", values=self._night())
            for day in days
        )

    def _night(self) -> dict[str, float]:
        return {name: round(self.chance.gauss(*usual), 1) for name, usual in USUAL_NIGHT.items()}


@contextmanager
def days_ago(days: int) -> Iterator[time_machine.Traveller]:
    with time_machine.travel(timezone.now() - dt.timedelta(days), tick=False) as clock:
        yield clock


def typical_entries() -> list[Reading]:
    with days_ago(14) as clock:
        life = Life(clock, 90)
        life.live(14)
    return life.log()


def originals(count: int = 10) -> list[Athlete]:
    """With three months of history, and a call that is due now. One in five slept badly."""
    found = []
    for seed in range(count):
        with days_ago(3) as clock:
            life = Life(clock, 87, seed)
            life.consent("language_model", True)
            life.live(2)
            life.wake_up(badly=seed < count // 5)
        found.append(Athlete.objects.get(pk=life.athlete.pk))
    return found


def copies(of: list[Athlete], count: int) -> list[int]:
    """Their ids. The next tick finds them due, and nobody else."""
    Athlete.objects.update(next_tick_at=None)
    Job.objects.filter(state=Job.State.OPEN).update(state=Job.State.DONE)
    chains = Chain.objects.bulk_create(Chain() for _ in range(count))
    sources = list(islice(cycle(of), count))
    made = Athlete.objects.bulk_create(
        Athlete(
            chain=chain,
            username=chain.pk.hex,
            email=f"{chain.pk.hex}@example.org",
            timezone=source.timezone,
            onboarded_at=source.onboarded_at,
            last_morning=source.last_morning,
            next_tick_at=timezone.now(),
        )
        for chain, source in zip(chains, sources, strict=True)
    )
    ids = [athlete.pk for athlete in made]
    with connection.cursor() as cursor:
        for model in COPIED:
            table, fields = model._meta.db_table, model._meta.concrete_fields
            columns = ", ".join(
                f'"{f.name}"' for f in fields if f.name != "id" and not f.is_relation
            )
            cursor.execute(
                f"INSERT INTO {table} (athlete_id, {columns}) SELECT copy, {columns} "
                f"FROM unnest(%s::bigint[], %s::bigint[]) AS pairs (copy, original) "
                f"JOIN {table} ON athlete_id = original",
                [ids, [source.pk for source in sources]],
            )
    _mark_phase(of, made)
    settle()
    return ids


def _mark_phase(of: list[Athlete], made: list[Athlete]) -> None:
    """Each copy's log gets the entry without which its season would begin all over again."""
    marks = AgentLogEntry.objects.filter(kind=Kind.PHASE_TRANSITION).order_by("seq")
    latest = [read(marks.filter(chain=each.chain_id).last(), OWNER) for each in of]
    with transaction.atomic():
        for athlete, mark in zip(made, cycle(latest)):
            chain = LockedChain(athlete.chain_id, Origin(AGENT, "scheduler", mark.at))
            chain.append(Kind.PHASE_TRANSITION, mark.content, about=mark.about)


def settle() -> None:
    """What PostgreSQL would have done by itself, had the rows come in over months."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")
