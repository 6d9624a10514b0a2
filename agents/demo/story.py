"""Living through the demo's months, with the real scheduler, graphs and doors on a set clock."""

import datetime as dt
import tempfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import tzlocal

from agentlog.content import Actor, Origin, Surface
from agents.actions import changes, goals
from agents.actions.importing.lifecycle import import_now
from agents.actions.onboarding import onboard
from agents.actions.workouts import Details, add_workout
from agents.calls.current import has_morning_call
from agents.demo import simulation
from agents.jobs import schedule, worker
from agents.models import Action, Change
from agents.rules.prescribing import prescribe
from athletes import accounts, profile
from athletes.models import Athlete, Lane, Measure
from training import check_in, manual, plan
from training.check_in import CheckIn
from training.files.sources import Source
from training.library import TEMPLATES

NAME = PASSWORD = "demo"
DAYS = 63
# The weeks before the coach was switched on, which arrive as an import.
IMPORTED_DAYS = 77


def zone_name() -> str:
    try:
        name = tzlocal.get_localzone_name()
    except (LookupError, ValueError):
        return "UTC"
    return name if name in profile.time_zones() else "UTC"


def local_today() -> dt.date:
    return Athlete(timezone=zone_name()).day_at(dt.datetime.now(dt.UTC))


def live_through(now: dt.datetime) -> Athlete:
    athlete = accounts.create_account(NAME, email="demo@example.org", password=PASSWORD)
    story = _Story(athlete, now)
    story.begin()
    for days_ago in range(DAYS, -1, -1):
        story.live_day(days_ago)
    return athlete


class _Story:
    def __init__(self, athlete: Athlete, now: dt.datetime) -> None:
        self.athlete, self.now = athlete, now
        self.today = Athlete(timezone=zone_name()).day_at(now)

    def begin(self) -> None:
        origin = self._origin(DAYS, dt.time(5))
        settings = {"timezone": zone_name(), "weekly_hours": 9}
        thresholds = {Measure.FTP: simulation.FTP, Measure.LTHR: 168}
        onboard(self.athlete, settings, thresholds, origin, biometrics=True)
        goal = {"name": "Mountain gran fondo", "date": self._day(-70), "target_fitness": 60}
        goals.save_goal(self.athlete, goal, origin)

        past = range(DAYS + IMPORTED_DAYS, DAYS, -1)
        workouts = {n: simulation.planned(self._day(n), n) for n in range(past[0], 0, -1)}
        rides = {
            n: {
                "sport": "gym" if w.kind == "strength" else "ride",
                "minutes": w.minutes,
                "load": round(w.load),
            }
            for n, w in workouts.items()
            if n in past and w.minutes
        }
        season = {
            n: {"workout": w.kind, "name": w.name, "minutes": w.minutes}
            for n, w in workouts.items()
            if n not in past
        }
        self._upload("activities.csv", rides, origin)
        self._upload("wellness.csv", {n: simulation.night(n) for n in past}, origin)
        self._upload("plan.csv", season, origin)

    def live_day(self, days_ago: int) -> None:
        at = partial(self._origin, days_ago)
        if days_ago == 0:
            self._hand_over_the_plan(at(dt.time(0)))
        self._let_the_coach_work(at(dt.time(0)))
        self._upload("wellness.csv", {days_ago: simulation.night(days_ago)}, at(dt.time(6, 20)))
        self._let_the_coach_work(at(dt.time(6, 20)))
        self._let_the_coach_work(at(dt.time(6, 30)))
        if days_ago == 0:
            # Before half past six, it takes a check-in to bring the call forward.
            if not has_morning_call(self.athlete, self.today):
                check_in.check_in(self.athlete, CheckIn(soreness=2, fatigue=3), at(dt.time(6, 30)))
                self._let_the_coach_work(at(dt.time(6, 30)))
            return

        self._report_illness(days_ago, at(dt.time(7, 5)))
        self._answer_proposals(days_ago, at(dt.time(7, 15), "email"))
        self._train(days_ago, at(dt.time(19)))
        self._let_the_coach_work(at(dt.time(20)))

    def _hand_over_the_plan(self, origin: Origin) -> None:
        """The athlete has kept their own plan until today, and lets the coach write the rest."""
        intervals = prescribe(TEMPLATES["ride_vo2_5x4"], 75)
        add_workout(self.athlete, Details(self.today, intervals), origin)
        free = {"weekly_minutes": [0, 90, 90, 90, 60, 240, 150], "sports": ["cycling", "strength"]}
        goals.plan_for(self.athlete, self._day(-70), free, origin)

    def _report_illness(self, days_ago: int, origin: Origin) -> None:
        if days_ago in (simulation.ILLNESS[0], simulation.FEVER.stop):
            answers = CheckIn(None, 3, 4, sick=True, fever=days_ago in simulation.FEVER)
        elif days_ago == simulation.ILLNESS.stop:
            answers = CheckIn(None, 1, 3)
        else:
            return
        check_in.check_in(self.athlete, answers, origin)
        self._let_the_coach_work(origin)

    def _answer_proposals(self, days_ago: int, origin: Origin) -> None:
        # At camp the athlete overrules the coach, and pays for it.
        action: Action = "reject" if days_ago in simulation.CAMP[:-1] else "approve"
        for change in self.athlete.changes.filter(state=Change.State.PENDING):
            changes.answer(self.athlete, change.pk, action, origin)

    def _train(self, days_ago: int, origin: Origin) -> None:
        day = self._day(days_ago)
        for workout in plan.workouts(self.athlete).filter(date=day, minutes__gt=0):
            start = self.athlete.instant(day, dt.time(13 if workout.minutes > 120 else 16, 40))
            record = simulation.performed(workout.current, start, days_ago)
            manual.add_activity(self.athlete, record, origin)

    def _let_the_coach_work(self, origin: Origin) -> None:
        schedule.tick(origin.now)
        for lane in Lane.values:
            worker.work(self.athlete.pk, lane, clock=lambda: origin.now)

    def _upload(self, name: str, rows: Mapping[int, Mapping[str, object]], origin: Origin) -> None:
        lines = [["date", *next(iter(rows.values()))]]
        lines += [[str(self._day(n)), *map(str, row.values())] for n, row in rows.items()]
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, name)).write_bytes("\n".join(map(",".join, lines)).encode())
            import_now(self.athlete, [Source(name, path)], origin, clock=lambda: origin.now)

    def _day(self, days_ago: int) -> dt.date:
        return self.today - dt.timedelta(days_ago)

    def _origin(self, days_ago: int, time: dt.time, surface: Surface = "web") -> Origin:
        at = Athlete(timezone=zone_name()).instant(self._day(days_ago), time)
        return Origin(Actor("athlete", self.athlete.pk), surface, min(at, self.now))
