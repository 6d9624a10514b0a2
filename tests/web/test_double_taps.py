"""A form has one effect, however often it is sent."""

import datetime as dt
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.urls import resolve, reverse
from django.utils import timezone

from agents.jobs import housekeeping
from agents.models import Submission
from agents.planning import goals
from athletes import api_tokens, transactions
from athletes.models import Invitation
from tests.web.access.rules import FORM, RULES
from tests.web.access.scene import addresses_of, people_around
from web.forms import submissions

# They set a value, or refuse what is already done, so a repeat adds nothing.
REPEATABLE = """
check_log priority_week plan_hours plan_preferences build_plan stop_planning manage_feed
connection connect connection_callback sync_now disconnect messages forget_channel add_device
remove_device connect_slack confirm_number clear_chat settings tuning end_trial thresholds privacy
consent download_everything delete_wellness close_account welcome reschedule edit_goal edit_activity
recent_training edit_commitment remove_calendar connect_ntfy
veto_reason correct_memory coach:answer coach:account coach:leave coach:cancel
operator:switches operator:experiments operator:athletes_job_changelist withdraw_symptom
choose_from_library edit_own_workout preview_steps coach:library
"""
# allauth's, and pages that only show something whatever the method.
NOT_FORMS = re.compile(r"account_|mfa_|operator:|coach:jsi18n|looks")
DAY = "2026-03-09"
CREATING = {
    "add_activity": ("activities", {"date": "2026-03-02", "sport": "cycling", "minutes": 50}),
    "add_workout": ("workouts", {"date": DAY, "kind": "tempo", "minutes": 60}),
    "add_goal": ("goals", {"kind": "race", "name": "Hill climb", "date": DAY, "priority": "B"}),
    "add_time_off": ("time_off", {"first": DAY, "minutes": 0}),
    "add_restriction": ("restrictions", {"sport": "running", "first": DAY, "last": DAY}),
    "api_tokens": ("api_tokens", {"name": "Phone", "scopes": "training:read"}),
    "coaches": ("coach_invitations", {"sees": "calls"}),
    "chat": ("turns", {"question": "I have chest pain"}),
    "memory": ("memories", {"category": "note", "text": "I like hills"}),
}


def opened(browser, name):
    """The hidden field of a freshly opened form."""
    page = browser.get(reverse(name)).text
    return {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)"', page)[1]}


def row_counts():
    tables = [each for each in apps.get_models() if each._meta.app_label != "sessions"]
    return {table.__name__: table._base_manager.count() for table in tables}


@pytest.mark.parametrize("name", CREATING)
def test_a_form_counts_once_and_a_freshly_opened_one_counts_again(rider, owner, name):
    table, fields = CREATING[name]
    rows, form = getattr(rider.athlete, table), opened(owner, name) | fields
    first, second = owner.post(reverse(name), form), owner.post(reverse(name), form)
    assert (second.get("Location"), second.content) == (first.get("Location"), first.content)
    rider.clock.shift(dt.timedelta(hours=5))
    assert "counts once" in owner.post(reverse(name), form, follow=True).text
    assert rows.count() == 1
    owner.post(reverse(name), opened(owner, name) | fields)
    assert rows.count() == 2


def test_a_post_from_no_page_counts_again_after_a_minute(rider, owner):
    for seconds, expected in [(0, 1), (20, 1), (45, 2)]:
        rider.clock.shift(dt.timedelta(seconds=seconds))
        owner.post(reverse("add_goal"), CREATING["add_goal"][1])
        assert rider.athlete.goals.count() == expected
    housekeeping.make_if_due(timezone.now() + dt.timedelta(minutes=2))
    assert not Submission.objects.exists()


def test_a_refused_form_can_be_sent_again_corrected_or_as_it_was(rider, owner, monkeypatch):
    form = opened(owner, "api_tokens") | CREATING["api_tokens"][1]
    assert "required" in owner.post(reverse("api_tokens"), form | {"name": ""}).text
    with monkeypatch.context() as patch:
        patch.setattr(api_tokens, "MOST_TOKENS", 0)
        assert "Revoke one first" in owner.post(reverse("api_tokens"), form).text
    assert re.search(r"sgn_\S{40}", owner.post(reverse("api_tokens"), form).text)


def test_an_upload_is_known_by_its_content(rider, owner):
    form = opened(owner, "upload")
    for load in (50, 50, 60):
        file = SimpleUploadedFile("rides.csv", f"date,load\n2026-03-01,{load}".encode())
        owner.post(reverse("upload"), form | {"files": file})
    rider.work()
    assert rider.athlete.imports.count() == 2 and rider.athlete.activities.exists()


def test_invitations_and_a_coachs_workouts_are_made_once(rider, client):
    people = people_around(rider)
    workout = CREATING["add_workout"][1] | {"athletes": rider.athlete.coach_links.earliest("pk").pk}
    for role, name, fields, rows in [
        ("operator", "invitations", {}, Invitation.objects),
        ("coach", "coach:invite", {}, people["coach"].coach_invitations),
        ("coach", "coach:write", workout, rider.athlete.workouts),
    ]:
        client.force_login(people[role])
        first, second = client.post(reverse(name), fields), client.post(reverse(name), fields)
        assert rows.count() == 1 and first.content == second.content


def test_a_request_that_died_holds_up_its_repeat_only_for_a_while(rider, owner, monkeypatch):
    monkeypatch.setattr(submissions, "MOST_POLLS", 1)
    form = opened(owner, "add_goal") | CREATING["add_goal"][1]
    with monkeypatch.context() as patch:
        patch.setattr(submissions, "_run", lambda *arguments: submissions.redirect("today"))
        owner.post(reverse("add_goal"), form)
    assert "still being saved" in owner.post(reverse("add_goal"), form, follow=True).text
    rider.clock.shift(submissions.ABANDONED_AFTER)
    owner.post(reverse("add_goal"), form)
    assert rider.athlete.goals.count() == 1


@pytest.mark.both_databases
@pytest.mark.parametrize("name", ["add_activity", "api_tokens"])
def test_requests_that_overlap_get_one_answer(committed, rider, owner, name):
    table, fields = CREATING[name]
    form, together = opened(owner, name) | fields, threading.Barrier(4)

    def tap(_):
        browser = Client()
        browser.cookies.update(owner.cookies)
        try:
            together.wait(30)
            response = browser.post(reverse(name), form)
            return response.status_code, response.get("Location"), response.content
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(tap, range(4)))) == 1
    assert getattr(rider.athlete, table).count() == 1


def test_every_form_runs_once_or_is_known_to_be_repeatable(rider, client):
    people, addresses = people_around(rider), addresses_of(rider)
    roles = {"own": "owner", "row": "owner", "roster": "coach", "coach": "coach"}
    unguarded = []
    for rule, role in roles.items():
        client.force_login(people[role])
        for name in set(RULES[rule]) - set(REPEATABLE.split()):
            url = addresses.get(name) or reverse(name)
            is_guarded = hasattr(resolve(url).func, "runs_once") or NOT_FORMS.match(name)
            if not is_guarded and client.post(url).status_code != 405:
                unguarded.append(name)
    assert unguarded == []


def test_a_second_press_of_any_button_adds_nothing(rider, owner):
    people_around(rider)
    addresses = addresses_of(rider)
    added = []
    for name in RULES["button"]:
        cache.clear()
        with transaction.atomic():
            owner.post(addresses[name], FORM)
            before = row_counts()
            assert owner.post(addresses[name], FORM).status_code < 500
            added += [name] * (row_counts() != before)
            transaction.set_rollback(True)
    assert added == []


def test_editing_a_row_that_has_just_gone_is_refused(rider, owner, monkeypatch):
    people_around(rider)
    addresses, athlete, lock = addresses_of(rider), rider.athlete, transactions.locked
    fields = FORM | CREATING["add_goal"][1] | {"text": "Flat", "sport": "running"}
    fields["date"] = rider.day()

    def remove_first(*arguments):
        """Another request got the lock first. Workouts and changes are never deleted."""
        for table in ("goals", "time_off", "restrictions", "activities", "thresholds", "memories"):
            getattr(athlete, table).all().delete()
        return lock(*arguments)

    monkeypatch.setattr(transactions, "locked", remove_first)
    said = {}
    for name in RULES["row"] + RULES["button"]:
        with transaction.atomic():
            response = owner.post(addresses[name], fields)
            assert response.status_code < 500
            said[name] = response.getvalue().decode(errors="replace")
            transaction.set_rollback(True)
    assert "has just been removed" in said["edit_goal"]
    assert "no longer exists" in said["edit_activity"]
    assert "no longer remembers" in said["correct_memory"]


def test_removing_twice_ends_on_the_same_page(rider, owner):
    goal = goals.save_goal(rider.athlete, {"name": "Race", "date": rider.day(9)}, rider.origin)
    url = reverse("remove_goal", args=[goal.pk])
    assert owner.post(url).url == owner.post(url).url == reverse("plan_setup")
