"""Opens the data folder in SOIGNEUR_HOME, some days after it was made, and prints what it finds.

A process of its own, because the tests' settings have another folder and other keys.
"""

import datetime as dt
import json
import sys
from pathlib import Path

import django
import time_machine

django.setup()

from allauth.mfa.adapter import get_adapter  # noqa: E402
from allauth.mfa.models import Authenticator  # noqa: E402
from django.apps import apps  # noqa: E402
from django.test import Client  # noqa: E402
from django.urls import NoReverseMatch, reverse  # noqa: E402
from django.utils import timezone  # noqa: E402

from agentlog.models import AgentLogEntry  # noqa: E402
from agents.jobs import schedule, worker  # noqa: E402
from athletes.models import Athlete, Job, Lane  # noqa: E402
from tests.web.access.rules import RULES  # noqa: E402
from tests.web.security.codes import code_for  # noqa: E402
from training.models import Recording  # noqa: E402


def decrypted(ada):
    # Loading a row decrypts each of its fields.
    for model in apps.get_models():
        list(model._base_manager.all())
    streams = filter(None, (recording.samples() for recording in Recording.objects.all()))
    secrets = [each.secrets for each in ada.connections.order_by("pk") if each.secrets]
    return {
        "memory": [each.text for each in ada.memories.filter(category="note")],
        "chat": [[turn.question, turn.answer] for turn in ada.turns.all()],
        "power": [sorted(set(each.power.tolist())) for each in streams],
        "tokens": [each.get("refresh_token") or each["key"] for each in secrets],
        "two_factor": [
            get_adapter().decrypt(each.data["secret"])
            for each in Authenticator.objects.filter(type="totp")
        ],
    }


def pages(ada, expected):
    """The status of each, by its address."""
    athlete, coach = (Client(headers={"Host": "localhost"}) for _ in range(2))
    for client, name in [(athlete, "ada"), (coach, "bea")]:
        client.post(reverse("account_login"), {"login": name, "password": expected["password"]})
        code = code_for(expected["decrypted"]["two_factor"][0])
        client.post(reverse("mfa_authenticate"), {"code": code})

    rows = {
        "entry": AgentLogEntry.objects.filter(chain=ada.chain_id),
        "activity": ada.activities.all(),
        "workout": ada.workouts.filter(cancelled=False),
        "import_report": ada.imports.all(),
    }
    own = [reverse(name, args=[row.pk]) for name, each in rows.items() for row in each]
    about_ada = ("coach:plan", "coach:log", "operator:athlete")
    staff = [reverse(name, args=[ada.pk]) for name in about_ada]
    visits = [(athlete, path) for path in [*_plain("own"), *own, expected["feed"]]]
    visits += [(coach, path) for path in [*_plain("roster"), *_plain("operator"), *staff]]
    found = {path: _status(client.get(path)) for client, path in visits}
    bearer = {"Authorization": f"Bearer {expected['api_token']}"}
    return found | {"/api/v1/log": athlete.get("/api/v1/log", headers=bearer).status_code}


def _plain(rule):
    for name in RULES[rule]:
        try:
            yield reverse(name)
        except NoReverseMatch:
            continue


def _status(response):
    return 401 if "/login/" in response.get("Location", "") else response.status_code


def carry_on(ada):
    """Only the lane that calls no service. Returns the jobs that went wrong."""
    schedule.tick(timezone.now())
    worker.work(ada.pk, Lane.DECIDING)
    return list(Job.objects.filter(lane=Lane.DECIDING).exclude(error="").values("kind", "error"))


if __name__ == "__main__":
    expected = json.loads(Path(sys.argv[1]).read_text())
    # Two hours on, so that the morning call is due whatever the clocks have done.
    wait = dt.timedelta(days=int(sys.argv[2]), hours=2)
    with time_machine.travel(dt.datetime.fromisoformat(expected["made_at"]) + wait):
        ada = Athlete.objects.get(username="ada")
        found = {"decrypted": decrypted(ada), "pages": pages(ada, expected)}
        print(json.dumps(found | {"failed_jobs": carry_on(ada)}))
