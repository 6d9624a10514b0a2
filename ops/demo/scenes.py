"""What the athlete does besides sleeping and training. It brings every other kind of entry."""

import datetime as dt
from collections.abc import Callable
from dataclasses import asdict
from unittest.mock import patch

from django.test import override_settings
from django.utils import timezone

from agentlog.content import OPERATOR, Origin
from agents.chat import conversation
from agents.feedback import experiments, ratings
from agents.llm.client import Function, ToolCall
from agents.planning import goals, selecting
from agents.planning.rules.free_slots import Span
from agents.planning.workouts import Details, add_workout
from agents.readiness.current import current_call
from agents.readiness.rules.sensitivity import Choices
from agents.services.google.service import Google
from athletes import accounts, api_tokens, coach_links, connections, profile
from athletes.clients import tokens
from athletes.clients.oauth import Grant
from athletes.consent import set_consent
from athletes.models import Mode, Purpose, Scope, Style
from ops.demo import simulation, stand_ins
from ops.demo.stage import Stage
from training import check_in, plan, sent_wellness
from training.check_in import CheckIn
from training.library import TEMPLATES
from training.metrics.workouts import Prescription
from training.prescribing import prescribe
from training.sports import RUNNING

COACH, PASSWORD = "coach", "demo"
GOAL_DAY = -70

Scene = Callable[[Stage], None]


def report(answers: CheckIn) -> Scene:
    def scene(stage: Stage) -> None:
        check_in.check_in(stage.athlete, answers, stage.origin())

    return scene


def take_on_a_coach(stage: Stage) -> None:
    coach = accounts.create_account(COACH, email="coach@example.org", password=PASSWORD)
    token = coach_links.invite_coach(stage.athlete, True, stage.origin())
    invitation = coach_links.open_invitation(token, coach, stage.now)
    coach_links.accept_athlete(invitation, coach, stage.now)


def enter_a_race(stage: Stage) -> None:
    race = {"name": "Park 5k", "date": stage.day(simulation.RACE_DAY), "priority": "C"}
    aim = {"sport": RUNNING, "distance_km": simulation.RACE_KM, "minutes": 22}
    goals.save_goal(stage.athlete, race | aim, stage.origin())


def choose_from_the_library(stage: Stage) -> None:
    for days_ago, (workout, _) in simulation.FROM_THE_LIBRARY.items():
        add_workout(stage.athlete, Details(stage.day(days_ago), workout), stage.origin())


def join_an_experiment(stage: Stage) -> None:
    set_consent(stage.athlete, Purpose.EXPERIMENTS, True, stage.origin())
    experiments.start("style", Origin(OPERATOR, "web", stage.now))


def leave_the_experiment(stage: Stage) -> None:
    experiments.end(Origin(OPERATOR, "web", stage.now))


def send_the_missed_night(stage: Stage) -> None:
    api_tokens.make(stage.athlete, "Ring script", [Scope.REPORT], stage.origin())
    day, values = stage.day(simulation.OUTAGE), simulation.night(simulation.OUTAGE)
    sent_wellness.record(stage.athlete, day, values, stage.origin("api"))


def connect_the_wrong_calendar(stage: Stage) -> None:
    _connect(stage, "work", meetings=[])


def delete_what_came_from_it(stage: Stage) -> None:
    connections.disconnect(stage.athlete, Google.key, stage.origin(), delete_data=True)


def connect_the_right_calendar(stage: Stage) -> None:
    """Tomorrow's ride clashes with an appointment."""
    athlete, tomorrow = stage.athlete, stage.day(stage.days_ago - 1)
    ride = Details(tomorrow, Prescription("endurance", 60, "Evening spin"), dt.time(17, 30))
    add_workout(athlete, ride, stage.origin())
    appointment = Span(*(athlete.instant(tomorrow, dt.time(hour)) for hour in (17, 18)))
    _connect(stage, "personal", meetings=[appointment])


def disconnect_the_calendar(stage: Stage) -> None:
    """So that nothing is left to poll once the stand-in has gone."""
    connections.disconnect(stage.athlete, Google.key, stage.origin(), delete_data=False)


def _connect(stage: Stage, which: str, meetings: list[Span]) -> None:
    athlete, origin = stage.athlete, stage.origin()
    stage.props.enter_context(stand_ins.calendar(meetings))
    set_consent(athlete, Purpose.CALENDAR_WRITES, True, origin)
    secrets = tokens.as_secrets(Grant("simulated"))
    summary = f"Connected a simulated {which} calendar."
    # A visitor to the demo may connect to nothing.
    with override_settings(DEMO=False):
        connections.connect(athlete, Google.key, origin, secrets=secrets, summary=summary)


def plan_some_stretching(stage: Stage) -> None:
    profile.change_settings(stage.athlete, {"routine_searches": True}, stage.origin())
    with stand_ins.search():
        stretching = Details(stage.today, Prescription("mobility", 30, sport="mobility"))
        add_workout(stage.athlete, stretching, stage.origin())
        stage.work()


def ask_for_a_workout(stage: Stage) -> None:
    selecting.train_now(stage.athlete, 60, "indoors", stage.origin())


def try_bolder_settings(stage: Stage) -> None:
    bolder = asdict(Choices(Style.BOLD.value))
    profile.change_settings(stage.athlete, {"shadow": bolder}, stage.origin())


def let_the_coach_act(stage: Stage) -> None:
    set_consent(stage.athlete, Purpose.AUTOMATIC_CHANGES, True, stage.origin())
    profile.change_settings(stage.athlete, {"mode": Mode.AUTO.value}, stage.origin())


def go_back_to_being_asked(stage: Stage) -> None:
    wanted = {"mode": Mode.PREVIEW.value, "reminder_time": stage.athlete.morning_time}
    profile.change_settings(stage.athlete, wanted, stage.origin())


def hand_over_the_plan(stage: Stage) -> None:
    """The athlete has one more session of their own, and lets Soigneur write the rest."""
    intervals = prescribe(TEMPLATES["ride_vo2_5x4"], 75)
    add_workout(stage.athlete, Details(stage.day(0), intervals), stage.origin())
    free = {"weekly_minutes": [0, 90, 90, 90, 60, 240, 150], "sports": ["cycling", "strength"]}
    goals.plan_for(stage.athlete, stage.day(GOAL_DAY), free, stage.origin())


def like_the_call(stage: Stage) -> None:
    call = current_call(stage.athlete, stage.today)
    assert call
    ratings.rate(stage.athlete, call.entry.id, True, stage.origin())


def chat(stage: Stage) -> None:
    ride = plan.workouts(stage.athlete).get(date=stage.today)
    wanted = {
        "rescale_workout": {"workout_id": ride.pk, "minutes": 60},
        "save_memory": {"category": "note", "text": "You would rather ride outdoors."},
    }
    calls = [ToolCall(function=Function(name=n, arguments=given)) for n, given in wanted.items()]
    question = "I only have an hour today. And remember that I would rather ride outdoors."
    answer = "Today’s ride is now 60 min, and I will remember that."
    set_consent(stage.athlete, Purpose.LANGUAGE_MODEL, True, stage.origin())
    # Chat reads the clock for itself, since a model can take minutes.
    with stand_ins.model(calls, answer), patch.object(timezone, "now", lambda: stage.now):
        conversation.ask(stage.athlete, question, stage.origin("chat"))
        stage.work()


# By days ago. Each day's scenes are played at these times, between the call and the training.
TIMES = (dt.time(7, 5), dt.time(8, 40), dt.time(12, 10))
SCENES: dict[int, list[Scene]] = {
    max(simulation.FROM_THE_LIBRARY): [choose_from_the_library],
    simulation.ILLNESS[0] + 1: [take_on_a_coach],
    simulation.ILLNESS[0]: [report(CheckIn(None, 3, 4, sick=True, fever=True))],
    simulation.ILLNESS[1]: [report(CheckIn(sick=True, fever=True, red_flags=("worsening",)))],
    simulation.ILLNESS.stop: [report(CheckIn(None, 1, 3))],
    12: [join_an_experiment, enter_a_race],
    9: [leave_the_experiment],
    simulation.OUTAGE - 1: [send_the_missed_night, connect_the_wrong_calendar],
    6: [delete_what_came_from_it, connect_the_right_calendar],
    4: [plan_some_stretching, disconnect_the_calendar],
    3: [try_bolder_settings, let_the_coach_act, ask_for_a_workout],
    2: [go_back_to_being_asked, hand_over_the_plan],
    1: [like_the_call, chat],
}
