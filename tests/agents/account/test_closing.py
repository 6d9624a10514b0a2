import datetime as dt
import shutil

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, models
from django.test import Client
from django.test.utils import isolate_apps
from django.utils import timezone
from langgraph.checkpoint.base import empty_checkpoint

from agentlog import verify
from agents import memory
from agents.account import closing
from agents.chat import conversation
from agents.graphs import checkpoints
from agents.imports import lifecycle
from agents.jobs import leases
from agents.notify import mail
from agents.planning import workouts
from athletes import accounts, coaches, data_access, ownership
from athletes.models import Athlete, CoachLink, Lane
from tests.agents.account import tables
from tests.agents.account.scenes import dump, exported, holding, ride, unzipped
from tests.fakes.server import Response
from tests.rider import PASSWORD, Rider
from training.metrics.workouts import Prescription

MARKER = "zebrafinch"


@pytest.fixture
def mailbox(settings):
    settings.EMAIL_BACKEND = "config.mail_folder.Backend"
    yield settings.MAIL_FOLDER
    shutil.rmtree(settings.MAIL_FOLDER, ignore_errors=True)


def close(client, **form):
    return client.post("/privacy/close/", {"password": PASSWORD, **form})


def exists(rider):
    return Athlete.objects.filter(pk=rider.athlete.pk).exists()


def link(rider, coach):
    return CoachLink.objects.create(
        athlete=rider.athlete, coach=coach.athlete, granted_at=timezone.now()
    )


def files_holding(marker, home):
    files = [path for path in home.rglob("*") if path.is_file()]
    return {p.relative_to(home).parts[0] for p in files if marker.encode() in p.read_bytes()}


def write_to(address, sender):
    mail.deliver(address, "Hello", "invitation", {"link": "", "sender": sender})


def live_a_marked_life(marked, coach):
    athlete, now = marked.athlete, timezone.now()
    accounts.invite(now, email=athlete.email)
    write_to(athlete.email, "someone")
    marked.set(email=f"new-{MARKER}@example.org")
    link(marked, coach)
    data_access.record(coach.athlete, [athlete], "coach", "your log", now)
    write_to(coach.athlete.email, MARKER)
    ride(marked, -1)
    workout = marked.plan("tempo", 60, 1, name=MARKER)
    marked.proposal()
    marked.check_in(soreness=3)
    memory.add(athlete, "note", f"I keep a {MARKER}", marked.origin)
    conversation.ask(athlete, f"I have chest pain, {MARKER}", marked.origin)
    marked.work()
    EmailAddress.objects.create(user=athlete, email=athlete.email)
    Authenticator.objects.create(user=athlete, type="recovery_codes", data={"seed": MARKER})
    LogEntry.objects.log_actions(coach.athlete.pk, [athlete], CHANGE)
    LogEntry.objects.log_actions(coach.athlete.pk, [workout], CHANGE, MARKER)
    lifecycle.queue_uploads(athlete, [SimpleUploadedFile(MARKER, MARKER.encode())], marked.origin)
    cache.set(f"sms-code:{athlete.chain_id}", MARKER)
    thread = {"configurable": {"thread_id": f"{athlete.chain_id}:99", "checkpoint_ns": ""}}
    checkpoints.saver().put(thread, empty_checkpoint(), {}, {})


@pytest.mark.both_databases
def test_nothing_of_a_closed_account_is_left_anywhere(committed, rider, clock, settings, mailbox):
    write_to(rider.athlete.email, "someone")
    before, marked = dump(), Rider(MARKER, clock)
    chain = marked.athlete.chain_id
    live_a_marked_life(marked, rider)
    phone, laptop = Client(), Client()
    for browser in (phone, laptop):
        browser.force_login(marked.athlete)

    assert holding(MARKER, dump(decrypted=True)) >= {
        *("athletes_athlete", "athletes_invitation", "training_workout", "training_import"),
        *("agents_memory", "agents_turn", "agentlog_entrycontent", "account_emailaddress"),
        *("mfa_authenticator", "django_admin_log"),
    }
    assert files_holding(MARKER, settings.HOME) >= {"mail", "uploads"}
    if connection.vendor == "sqlite":
        assert any("soigneur.sqlite3" in name for name in files_holding(MARKER, settings.HOME))
        assert any("checkpoints" in name for name in files_holding(str(chain), settings.HOME))
    else:
        assert "checkpoints" in holding(str(chain), dump())

    assert close(phone).url == "/accounts/login/"
    assert laptop.get("/privacy/").status_code == 302
    marked.work()

    after = dump(decrypted=True)
    for trace in (MARKER, str(chain), chain.hex):
        assert not holding(trace, after)
        assert not files_holding(trace, settings.HOME)
    grown = {table for table, rows in after.items() if len(rows) != len(before.get(table, rows))}
    assert grown <= {label.replace(".", "_").lower() for label in tables.SITE_WIDE}
    assert cache.get(f"sms-code:{chain}") is None
    assert len(list(mailbox.iterdir())) == 1
    assert verify.first_fault(rider.athlete.chain) is None


@pytest.mark.both_databases
def test_no_dump_or_export_shows_a_token_and_no_dump_a_wellness_value(rider, oura):
    rider.work()
    rider.run()
    tokens = [*oura.access_tokens, *oura.refresh_tokens]
    for secret in ("61.7319", *tokens):
        assert holding(secret, dump(decrypted=True))
        assert not holding(secret, dump())
    everything = b"".join(unzipped(exported(rider)).values()).decode()
    assert "61.7319" in everything
    assert not [secret for secret in (*tokens, rider.athlete.password) if secret in everything]


def test_every_table_is_exported_and_erased_or_known_to_be_nobodys(db):
    assert tables.uncovered() == []


@isolate_apps("athletes")
def test_a_table_that_leads_to_no_one_athlete_is_not_taken_for_covered():
    def table(name, **fields):
        meta = type("Meta", (), {"app_label": "athletes"})
        return type(name, (models.Model,), {"__module__": __name__, "Meta": meta, **fields})

    def key(on_delete=models.CASCADE, to=Athlete):
        return models.ForeignKey(to, on_delete, related_name="+")

    note = table("Note", author=key())
    assert ownership.path_to_owner(table("Line", note=key(to=note))) == "note__author"
    assert ownership.path_to_owner(table("Loose")) is None
    assert ownership.path_to_owner(table("Kept", athlete=key(models.PROTECT))) is None
    assert ownership.path_to_owner(table("Letter", sender=key(), reader=key())) is None


def test_a_wrong_password_closes_nothing(rider, owner):
    assert "not your password" in close(owner, password="wrong").text
    assert not closing.is_closing(rider.athlete)
    assert Client().post("/privacy/close/").url.startswith("/accounts/login/")


def test_tokens_are_revoked(rider, owner, oura):
    close(owner)
    rider.work()
    assert not oura.access_tokens and not exists(rider)


def test_an_outage_holds_closing_up_for_an_hour_at_most(rider, owner, oura):
    oura.fail(Response(status=429, headers={"Retry-After": "36000"}), times=99)
    close(owner)
    rider.wait(minutes=1)
    assert exists(rider) and oura.seen()
    rider.wait(minutes=60)
    assert not exists(rider)


def test_it_waits_for_a_job_that_is_running(rider, owner):
    leases.hold(rider.athlete.pk, Lane.MODEL, holder := leases.new_holder(), timezone.now())
    close(owner)
    rider.work()
    assert exists(rider)
    leases.release(rider.athlete.pk, Lane.MODEL, holder)
    rider.wait(minutes=1)
    assert not exists(rider)


@pytest.mark.both_databases
def test_closing_goes_on_after_any_number_of_crashes(rider, owner, monkeypatch):
    def crash(_):
        raise SystemExit

    rider.proposal()
    close(owner)
    with monkeypatch.context() as patch:
        patch.setattr(closing.log, "erase", crash)
        for _ in range(7):
            with pytest.raises(SystemExit):
                rider.wait(minutes=1)
    assert exists(rider) and not rider.athlete.workouts.exists()
    rider.wait(minutes=1)
    assert not exists(rider) and not rider.log()


def test_what_a_closed_coach_did_stays_without_their_name(rider, owner, clock):
    coach = Rider(MARKER, clock)
    link(rider, coach)
    rider.set(mode="supervised")
    details = workouts.Details(rider.day(1), Prescription("tempo", 60))
    workouts.add_workout(rider.athlete, details, coaches.origin_of(coach.athlete, timezone.now()))
    data_access.record(coach.athlete, [rider.athlete], "coach", "your plan", timezone.now())
    assert MARKER in owner.get("/privacy/").text

    closing.shut(coach.athlete, coach.origin)
    coach.work()
    assert not holding(MARKER, dump(decrypted=True))
    assert coaches.named_in(rider.log("plan_edit")[0]) == "a former coach"
    assert "A former coach" in owner.get("/privacy/").text
    assert Athlete.objects.get().mode == "preview"
    assert verify.first_fault(rider.athlete.chain) is None


def test_the_last_operator_is_warned(rider, owner, command):
    Athlete.objects.update(is_staff=True)
    assert "only operator" in close(owner).text
    assert "--last-operator" in command("close_account", "ada", "--yes").err
    assert not closing.is_closing(rider.athlete)
    assert close(owner, even_if_last_operator="on").status_code == 302


def test_the_command_asks_first_and_says_what_it_waits_for(rider, oura, command):
    assert "add --yes" in command("close_account", "ada").err
    oura.fail(Response(status=503))
    waiting = command("close_account", "ada", "--yes", "--json").json
    assert waiting == {"name": "ada", "erased": False, "waiting_for": ["oura"]}
    rider.clock.shift(dt.timedelta(seconds=40))
    assert command("close_account", "ada", "--yes").out == "Closed and erased ada.\n"
    assert not oura.access_tokens
