"""A few days on a small site, chosen to touch as many tables and kinds of entry as they can."""

import datetime as dt
import io
import json
import os
from contextlib import closing

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agents import memory
from agents.ability.outlooks import log_todays
from agents.ability.ratings import rate
from agents.feedback import experiments, ratings
from agents.models import Change
from agents.operations import agent_actions
from agents.operations.lessons import MoveCutOff
from agents.operations.workouts import RescaleWorkout
from agents.planning import goals, selecting
from agents.readiness.inputs.lately import Lately
from athletes import accounts, api_tokens, coach_links, connections, switches
from athletes.models import Scope
from athletes.transactions import atomic_for
from tests import fit_writer
from tests.agents.debrief.scenes import say
from tests.fakes.google import FakeGoogle
from tests.fakes.health_auto_export import Phone
from tests.fakes.intervals import FakeIntervals
from tests.fakes.model import FakeModel, call
from tests.fakes.oura import FakeOura
from tests.fakes.server import Outside
from tests.fakes.tavily import Tavily, result
from tests.fakes.whoop import FakeWhoop
from tests.rider import PASSWORD, Rider
from tests.web.pages.plans import from_library, unchanged
from tests.written import IN_WATTS, on_day
from training import manual, plan
from training.readers.records import ActivityRecord

MEMORY = "Prefers café rides on Sundays."
QUESTION, ANSWER = "Please remember my century.", "I have made a note of it."
POWER = [200, 240]
TWO_FACTOR_SECRET = "THROWAWAYSECRETFORTESTSONLY22222"


def live_through(clock):
    """Returns what a later release must find."""
    with closing(Outside()) as outside:
        settings.SERVICE_RELAY, outside.keys = outside.url, settings.SERVICE_KEYS
        os.environ.update(outside.env)
        rider = Rider("ada", clock)
        browser = Client()
        browser.force_login(rider.athlete)
        secrets = _set_up(rider, browser)
        _first_day(rider, outside)
        oura, google, icu = _second_day(rider, outside)
        phone_token = _bring_their_own(rider, browser)
        _after_downtime(rider, outside)
        assert not outside.errors, outside.errors[0]
    absent = set(Kind.values) - set(AgentLogEntry.objects.values_list("kind", flat=True))
    print("Kinds of entry that it lacks:", ", ".join(sorted(absent)) or "none")
    return {
        "made_at": timezone.now().isoformat(),
        **secrets,
        "decrypted": {
            "memory": [MEMORY],
            "chat": [[QUESTION, ANSWER]],
            "power": [POWER],
            "tokens": [*oura.refresh_tokens, *google.refresh_tokens, icu.key, phone_token],
            "two_factor": [TWO_FACTOR_SECRET] * 2,
        },
        "shown": {name: _show(name) for name in ("activities", "wellness", "plan")},
        "log": [{key: row[key] for key in ("kind", "hash", "summary")} for row in _show("log")],
    }


def _set_up(rider, browser):
    athlete, origin, now = rider.athlete, rider.origin, timezone.now()
    coach = accounts.accept_invitation(
        accounts.invite(now, operator=True), "bea", "bea@example.org", PASSWORD, now
    )
    for each in (athlete, coach):
        TOTP.activate(each, TWO_FACTOR_SECRET)
        RecoveryCodes.activate(each)
    token = coach_links.invite_coach(athlete, True, origin)
    coach_links.accept_athlete(coach_links.open_invitation(token, coach, now), coach, now)
    memory.add(athlete, "note", MEMORY, origin)
    goals.set_feed(athlete, True, origin)
    form = unchanged(browser.get("/settings/tuning/").context["form"])
    browser.post("/settings/tuning/", form | {"form_threshold": -10, "do": "trial"})
    return {
        "password": PASSWORD,
        "api_token": api_tokens.make(athlete, "Phone", Scope.values, origin),
        "feed": reverse("feed", args=[plan.settings_of(athlete).feed_secret, athlete.pk]),
    }


def _first_day(rider, outside):
    """A bad night, a proposal that is turned down, a ride, and a chat."""
    tavily = outside.add(Tavily()).allowed_by(rider)
    tavily.answers = [[result("30 Minute Gentle Stretch", "Slow moves.")]]
    rider.rode([60, 0, 80, 50])
    walk = ActivityRecord("walking", date=rider.day(-3), moving_s=1800, rpe=2)
    manual.add_activity(rider.athlete, walk, rider.origin)
    _, change = rider.proposal()
    rider.answer(change, "reject")
    ratings.explain_veto(rider.athlete, change.pk, Change.Reason.values[0], "", rider.origin)
    ratings.rate(rider.athlete, change.entry_id, False, rider.origin)
    from_library(rider, "mobility_hips", 30, 1)
    rider.work()

    settings.MODEL_NAME, settings.MODEL_URL = "small", f"{outside.url}/model.test/v1"
    rider.consent("language_model", True)
    model = outside.add(FakeModel())
    model.will("Well ridden.")
    rider.go_to("18:00")
    start = rider.athlete.instant(rider.day(), dt.time(16))
    rider.upload(fit_writer.ride(start, seconds=600, power=POWER))
    rider.work()
    model.will([call("save_memory", category="goal", text="You want to ride a century.")], ANSWER)
    say(rider, QUESTION)
    settings.MODEL_NAME = ""
    rider.go_to("20:00")
    rider.tick()


def _second_day(rider, outside):
    """Services are connected, and a cap is applied unasked. Returns their fakes."""
    rider.go_to("06:00", 1)
    rider.use_mode("auto")
    rider.consent("calendar_writes", True)
    oura, google, icu = (outside.add(fake()) for fake in (FakeOura, FakeGoogle, FakeIntervals))
    oura.night(rider.day(), hrv=58)
    google.add("Meeting", rider.athlete.instant(rider.day(9), dt.time(9)))
    for fake in (oura, google, icu):
        fake.connect(rider)
    rider.plan("threshold", 60, time=dt.time(18))
    rider.wait(minutes=40)
    rider.go_to("11:00")
    rider.check_in(sick=True, fever=True, red_flags=("chest_pain",))
    rider.tick()
    return oura, google, icu


def _bring_their_own(rider, browser):
    """A written workout, saved weeks, and a phone that posts. Returns the phone's token."""
    rider.write(IN_WATTS, "Three by ten")
    on_day(rider, IN_WATTS, 16)
    weeks = {"name": "Base", "athlete": rider.athlete.pk, "day": rider.day(16), "weeks": 1}
    template = browser.post("/library/weeks/", weeks).url
    browser.post(template, {"athletes": rider.athlete.pk, "day": rider.day(23)})
    browser.post("/connections/apple_health/connect/")
    token, phone = connections.find(rider.athlete, "apple_health").secrets["key"], Phone()
    phone.night(rider.day(-1))
    headers = {"Authorization": f"Bearer {token}"}
    browser.post("/webhooks/apple_health/", phone.export(), "application/json", headers=headers)
    rider.work()
    return token


def _after_downtime(rider, outside):
    """A season is planned, a vendor's data is erased, and work is left waiting."""
    athlete = rider.athlete
    rider.go_to("07:00", 5)
    whoop = outside.add(FakeWhoop())
    whoop.night(rider.day(), hrv=55)
    whoop.connect(rider)
    rider.check_in(soreness=1, fatigue=2)
    rider.use_mode("preview")
    goals.add_time_off(athlete, rider.day(5), rider.day(5), 0, "Wedding", rider.origin)
    goals.mark_priority_week(athlete, rider.day(8), True, rider.origin)
    goals.add_restriction(athlete, "running", rider.day(), rider.day(3), rider.origin)
    goals.plan_for(
        athlete, rider.day(12), {"weekly_minutes": [60, 0, 60, 0, 0, 120, 0]}, rider.origin
    )
    rider.tick()
    rider.go_to("07:00", 1)
    rider.tick()
    rider.run("weekly")
    coach_links.invite_coach(athlete, False, rider.origin)
    selecting.train_now(athlete, 45, "indoors", rider.origin)
    rider.consent("experiments", True)
    experiments.start("style", rider.origin)
    rider.work()
    connections.disconnect(athlete, "whoop", rider.origin, delete_data=True)
    rider.work()
    rate(athlete, from_library(rider, "ride_threshold_3x10", 60, -1).pk, "hard", None, rider.origin)
    rider.work()
    from_library(rider, "ride_threshold_3x10", 60)
    log_todays(Lately(athlete, rider.day()), rider.origin)
    _leave_actions_open(rider)
    switches.move(switches.FEATURES[0].name, "off", rider.origin)
    rider.plan("tempo", 45, 1)


def _leave_actions_open(rider):
    """One to undo and one to approve."""
    ride = from_library(rider, "ride_threshold_4x5", 70, 3)
    shorter = RescaleWorkout(workout_id=ride.pk, minutes=60)
    with atomic_for(rider.athlete, rider.origin) as tx:
        for operation in (shorter, MoveCutOff(dial="sleep_mild", value=2.1)):
            agent_actions.propose(tx, operation, [], until=rider.day(7))
    action = rider.athlete.agent_actions.get(operation=shorter.key)
    agent_actions.answer(rider.athlete, action.pk, "approve", rider.origin)


def _show(name):
    printed = io.StringIO()
    call_command("show", "ada", name, "--json", stdout=printed)
    return json.loads(printed.getvalue())
