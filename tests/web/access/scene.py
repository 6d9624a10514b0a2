"""An athlete with one of everything, and everyone who might come looking."""

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from agents import memory
from agents.changes import changes
from agents.chat import conversation
from agents.models import Run
from agents.notify import links
from agents.planning import goals, selecting
from athletes import accounts, api_tokens, coach_links
from athletes.login import set_password_link
from athletes.models import Measure, Scope
from athletes.thresholds import set_threshold
from tests.rider import Rider, csv
from tests.web.api.app import proposed_ftp
from tests.web.pages.plans import from_library
from training import manual, plan, plan_templates
from training.dates import monday_of
from training.readers.records import ActivityRecord

# In everything that the owner has named, and their HRV.
NAME, READING = "Zanzibar", "36 ms"
ROLES = ("owner", "stranger", "visitor", "coach", "calls_only_coach", "revoked_coach", "operator")


def people_around(rider):
    """By role. A visitor has no account."""
    people = {role: Rider(role, rider.clock).athlete for role in ROLES[1:] if role != "visitor"}
    people["operator"].is_staff = True
    people["operator"].save()
    for role in ("coach", "calls_only_coach", "revoked_coach"):
        token = coach_links.invite_coach(rider.athlete, role != "calls_only_coach", rider.origin)
        invitation = coach_links.open_invitation(token, people[role], timezone.now())
        link = coach_links.accept_athlete(invitation, people[role], timezone.now())
    coach_links.part(link, rider.origin)
    return {"owner": rider.athlete, "visitor": None, **people}


def addresses_of(rider):
    """By name, for each URL that takes arguments."""
    arguments = _activities(rider) | _decisions(rider) | _plan(rider) | _account(rider)
    arguments |= _library(rider)
    arguments |= dict.fromkeys(
        ["connection", "connect", "connection_callback", "sync_now", "disconnect", "webhook"],
        "oura",
    )
    found = {
        name: reverse(name, args=each if isinstance(each, tuple) else [each])
        for name, each in (arguments | {"export_log": "jsonl"}).items()
    }
    change = rider.athlete.changes.get(state="pending")
    question = _question(rider)
    return found | {
        "answer_link": links.path(change, "approve", timezone.now()),
        "question_link": links.question_url(question, "same", timezone.now(), "email").removeprefix(
            settings.SOIGNEUR_URL
        ),
        "answer_question": reverse("answer_question", args=[question.pk]),
        "reschedule_link": links.reschedule_path(change.items.get().workout, timezone.now()),
        "account_reset_password_from_key": set_password_link(rider.athlete),
    }


def _activities(rider):
    athlete = rider.athlete
    rider.upload(csv([{"date": rider.day(-1), "name": NAME, "load": 50}]))
    activity = athlete.activities.get()
    duplicate, other = (
        manual.add_activity(athlete, ActivityRecord(sport, date=activity.date), rider.origin)
        for sport in ("running", "swimming")
    )
    manual.merge_activities(athlete, activity.pk, duplicate.pk, rider.origin)
    return {
        **dict.fromkeys(["activity", "edit_activity", "delete_activity"], activity.pk),
        **dict.fromkeys(["trim_activity", "count_part", "say_what_it_was"], activity.pk),
        **dict.fromkeys(["strike_effort", "put_back_effort"], activity.pk),
        **dict.fromkeys(["choose_recording", "split_recording"], activity.recordings.last().pk),
        "answer_match": activity.recordings.last().pk,
        **dict.fromkeys(["undo_import", "import_report"], athlete.imports.get().pk),
        "api:get_import": athlete.imports.get().pk,
        "merge_activities": (activity.pk, other.pk),
    }


def _decisions(rider):
    athlete = rider.athlete
    workout = rider.plan("vo2max", 75, name=NAME)
    rider.slept_badly()
    rider.run()
    # A day has one proposal, so the other comes from a day off.
    away = rider.plan("tempo", 60, offset=3).date
    goals.add_time_off(athlete, away, away, 0, "", rider.origin)
    change, vetoed = athlete.changes.order_by("pk")
    changes.answer(athlete, vetoed.pk, "reject", rider.origin)
    action, job = proposed_ftp(rider), athlete.jobs.first()
    athlete.jobs.filter(pk=job.pk).update(state="failed")
    of_workout = ["edit_workout", "reschedule", "cancel_workout", "take_advice"]
    for_coaches = ["coach:override", "coach:copy_workout", "coach:cancel"]
    return {
        **dict.fromkeys(of_workout, workout.pk),
        **dict.fromkeys(for_coaches, (athlete.pk, workout.pk)),
        **dict.fromkeys(["entry", "entry_buttons", "rate"], change.entry_id),
        "what_if": rider.log("readiness")[-1].id,
        "answer": change.pk,
        "veto_reason": vetoed.pk,
        "answer_action": action.pk,
        **dict.fromkeys(["api:rate_workout", "api:move_workout"], workout.pk),
        "api:answer_change": (change.pk, "approve"),
        "api:answer_action": (action.pk, "approve"),
        "operator:run": Run.objects.get(job__athlete=athlete).pk,
        "operator:job": job.pk,
    }


def _question(rider):
    call, asked = rider.log("readiness")[-1], rider.log("import")[0]
    days = dict.fromkeys(["began_on", "noticed_on", "seen_on"], rider.day())
    decline = rider.athlete.declines.create(entry_id=call.id, **days)
    about = {"topic": "cause", "since": rider.day(), "entry_id": asked.id}
    return decline.questions.create(athlete=rider.athlete, **about)


def _plan(rider):
    athlete, origin, later = rider.athlete, rider.origin, rider.day(5)
    workout = from_library(rider, "ride_endurance", 60, offset=-2, name=NAME)
    goal = goals.save_goal(athlete, {"name": NAME, "date": later, "event": "gravel"}, origin)
    weekly = {"name": NAME, "weekday": 5, "sport": "cycling", "minutes": 90}
    commitment = goals.save_commitment(athlete, weekly, origin)
    goals.add_time_off(athlete, later, later, 0, NAME, origin)
    goals.add_restriction(athlete, "running", later, later, origin)
    goals.set_feed(athlete, True, origin)
    choice = selecting.train_now(athlete, 45, "indoors", origin)
    of_workout = ["workout", "move_workout", "protect_workout", "dislike_workout", "hand_back"]
    of_workout.append("rate_workout")
    return {
        **dict.fromkeys([*of_workout, "mark_done", "mark_skipped", "answer_stand_in"], workout.pk),
        **dict.fromkeys(["edit_goal", "remove_goal", "race_day"], goal.pk),
        **dict.fromkeys(["edit_commitment", "remove_commitment"], commitment.pk),
        **dict.fromkeys(["train_now_choice", "adopt_choice"], choice.pk),
        "download_workout": (workout.pk, "zwo"),
        "feed": (plan.settings_of(athlete).feed_secret, athlete.pk),
        **dict.fromkeys(["api:replace_goal", "api:remove_goal", "api:get_race_day"], goal.pk),
        **dict.fromkeys(["api:replace_commitment", "api:remove_commitment"], commitment.pk),
        "remove_time_off": athlete.time_off.latest("pk").pk,
        "remove_restriction": athlete.restrictions.get().pk,
    }


def _library(rider):
    pk = rider.write("- 45m 70%", NAME).pk
    pages = ["own_workout", "edit_own_workout", "remove_own_workout", "plan_own_workout"]
    calls = ["api:replace_own_workout", "api:remove_own_workout"]
    saved = plan_templates.weeks_of(rider.athlete, monday_of(rider.day(-2)), 2, NAME)
    template = plan_templates.add(rider.athlete, saved).pk
    weeks = dict.fromkeys(["plan_template", "undo_plan_template", "remove_plan_template"], template)
    return dict.fromkeys(pages + calls, pk) | weeks | {"download_own_workout": (pk, "zwo")}


def _account(rider):
    athlete, origin = rider.athlete, rider.origin
    set_threshold(athlete, Measure.FTP, 260, rider.day(-9), origin)
    api_tokens.make(athlete, NAME, Scope.values, origin)
    known = memory.add(athlete, "note", NAME, origin)
    invitation = coach_links.invite_coach(athlete, False, origin)
    about_them = ["coach:plan", "coach:log", "coach:ability", "coach:leave", "coach:copy_week"]
    about_them += ["coach:check_plan", "operator:athlete"]
    return {
        **dict.fromkeys(about_them, athlete.pk),
        **dict.fromkeys(["correct_memory", "delete_memory"], known.pk),
        **dict.fromkeys(
            ["share_with_coach", "revoke_coach"], athlete.coach_links.earliest("pk").pk
        ),
        "turn": conversation.ask(athlete, f"Chest pain in {NAME}", origin).pk,
        "remove_threshold": athlete.thresholds.first().pk,
        "revoke_api_token": api_tokens.live(athlete).get().pk,
        "coach_invitation": invitation,
        "withdraw_coach_invitation": coach_links.unused_invitations(athlete, origin.now).get().pk,
        "join": accounts.invite(timezone.now()),
    }
