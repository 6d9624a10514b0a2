"""Living through the demo's weeks, with the real scheduler and graphs on a set clock."""

import datetime as dt
from collections.abc import Callable

import tzlocal

from agents.ability import choosing
from agents.ability.ratings import rate
from agents.account.onboarding import onboard
from agents.changes import changes
from agents.feedback import ratings
from agents.models import AgentAction, Change
from agents.operations import agent_actions
from agents.operations.settings import SetThreshold
from agents.planning import goals
from agents.readiness.current import has_morning_call
from athletes import accounts, profile
from athletes.models import Athlete, Measure
from ops.demo import scenes, simulation, stand_ins
from ops.demo.stage import Stage
from training import check_in, manual, plan
from training.check_in import CheckIn

NAME, PASSWORD = "demo", scenes.PASSWORD
DAYS = 28
# The weeks before Soigneur was switched on, which arrive as an import.
IMPORTED_DAYS = 112


def zone_name() -> str:
    try:
        name = tzlocal.get_localzone_name()
    except (LookupError, ValueError):
        return "UTC"
    return name if name in profile.time_zones() else "UTC"


def local_today() -> dt.date:
    return Athlete(timezone=zone_name()).day_at(dt.datetime.now(dt.UTC))


def live_through(now: dt.datetime, show_progress: Callable[[float], None]) -> Athlete:
    athlete = accounts.create_account(NAME, email="demo@example.org", password=PASSWORD)
    stage = Stage(athlete, zone_name(), now)
    with stage.props:
        _begin(stage)
        for days_ago in range(DAYS, 0, -1):
            if days_ago != simulation.OUTAGE:
                _wake(stage, days_ago)
                _live_the_day(stage, days_ago)
            show_progress(1 - days_ago / (DAYS + 1))
        _wake_today(stage)
    return athlete


def _begin(stage: Stage) -> None:
    stage.go_to(DAYS, dt.time(5))
    settings = {"timezone": stage.local.timezone, "weekly_hours": 9}
    thresholds = {Measure.FTP: simulation.TYPED_FTP, Measure.LTHR: 168}
    onboard(stage.athlete, settings, thresholds, stage.origin(), biometrics=True)
    goal = {"name": "Mountain gran fondo", "date": stage.day(scenes.GOAL_DAY), "target_fitness": 75}
    goals.save_goal(stage.athlete, goal, stage.origin())

    past = range(DAYS + IMPORTED_DAYS, DAYS, -1)
    workouts = {n: w for n in range(past[0], 0, -1) if (w := simulation.planned(stage.day(n), n))}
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
    stage.upload("activities.csv", rides)
    stage.upload("wellness.csv", {n: simulation.night(n) for n in past})
    stage.upload("plan.csv", season)
    for days_ago in (n for n in simulation.RUNS if n in past):
        _run(stage, days_ago)


def _wake(stage: Stage, days_ago: int) -> None:
    stage.go_to(days_ago, dt.time(6, 20))
    stage.upload("wellness.csv", {days_ago: simulation.night(days_ago)})
    stage.work()
    stage.go_to(days_ago, dt.time(6, 30))
    stage.tick()
    # With a calendar connected, the call gives its sync a moment.
    stage.go_to(days_ago, dt.time(6, 31))
    stage.work()


def _wake_today(stage: Stage) -> None:
    with stand_ins.model():
        _wake(stage, 0)
        # Before half past six, it takes a check-in to bring the call forward.
        if not has_morning_call(stage.athlete, stage.today):
            check_in.check_in(stage.athlete, CheckIn(soreness=2, fatigue=3), stage.origin())
            stage.work()
    # Only the proposal about today is left for the visitor.
    by_level = stage.athlete.changes.filter(entry__key__startswith=choosing.KEY)
    for change in by_level.filter(state=Change.State.PENDING):
        changes.answer(stage.athlete, change.pk, "approve", stage.origin())
        stage.work()


def _live_the_day(stage: Stage, days_ago: int) -> None:
    for time, scene in zip(scenes.TIMES, scenes.SCENES.get(days_ago, ()), strict=False):
        stage.go_to(days_ago, time)
        scene(stage)
        stage.work()
    stage.go_to(days_ago, dt.time(12, 20))
    _answer_proposals(stage)
    stage.go_to(days_ago, dt.time(19, 50))
    _train(stage)
    stage.go_to(days_ago, dt.time(20))
    stage.tick()


def _answer_proposals(stage: Stage) -> None:
    athlete, origin = stage.athlete, stage.origin("email")
    for change in athlete.changes.filter(state=Change.State.PENDING):
        # At camp the athlete overrules Soigneur, and pays for it.
        if stage.days_ago in simulation.CAMP[:-1]:
            changes.answer(athlete, change.pk, "reject", origin)
            ratings.explain_veto(athlete, change.pk, Change.Reason.MATTERS, "", origin)
        else:
            changes.answer(athlete, change.pk, "approve", origin)
    new_thresholds = athlete.agent_actions.filter(operation=SetThreshold.key)
    for action in new_thresholds.filter(state=AgentAction.State.PENDING):
        agent_actions.answer(athlete, action.pk, "approve", stage.origin())
    stage.work()


def _train(stage: Stage) -> None:
    for workout in plan.workouts(stage.athlete).filter(date=stage.today, minutes__gt=0):
        time = workout.time or dt.time(13 if workout.minutes > 120 else 16, 40)
        start = stage.athlete.instant(stage.today, time)
        record = simulation.performed(workout.current, start, stage.days_ago)
        manual.add_activity(stage.athlete, record, stage.origin())
        chosen, felt = simulation.FROM_THE_LIBRARY.get(stage.days_ago, (None, ""))
        if workout.current == chosen:
            rate(stage.athlete, workout.pk, felt, None, stage.origin())
    if stage.days_ago in simulation.RUNS:
        _run(stage, stage.days_ago)


def _run(stage: Stage, days_ago: int) -> None:
    start = stage.athlete.instant(stage.day(days_ago), dt.time(19))
    manual.add_activity(stage.athlete, simulation.run(start, days_ago), stage.origin())
