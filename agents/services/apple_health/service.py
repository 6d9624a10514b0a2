import hashlib
import secrets
from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.utils import timezone

from agentlog.content import Actor, Origin
from agents.services.apple_health import posts
from agents.services.base import Integration
from agents.services.webhooks import refuse
from athletes import connections
from athletes.clients.errors import Failed
from athletes.clients.http import MAX_BYTES
from athletes.models import Athlete, Connection
from training.readers.health_auto_export import parse
from training.readers.records import UnreadableFile

MOST_WORKOUTS = 500
# A phone that is unlocked now and then posts several times a day.
SILENT_AFTER_DAYS = 2
SEND_LESS = "Turn on Batch Requests in the app, turn off routes, or send fewer days."


class AppleHealth(Integration):
    key = "apple_health"
    label = "Apple Health"
    source_name = "Apple Health"
    purpose = "Sleep, HRV, resting heart rate and workouts from an Apple Watch."
    policy = (
        "sleep, HRV, resting heart rate and summaries of workouts are kept from what your phone "
        "sends. Routes and everything else are dropped."
    )
    disconnect_warning = "Its token stops working. Delete the automations in the app too."
    delete_warning = (
        "Its readings and workouts are deleted, with your notes on those workouts, and the log’s "
        "entries that quote them are erased."
    )
    key_allows = "sending data here. The token can read nothing"
    key_afterwards = ""
    panel = "apple_health/panel.html"
    gives_wellness = gives_activities = True

    def connect(
        self, athlete: Athlete, key: str, options: Mapping[str, Any], origin: Origin
    ) -> None:
        """The key is made here, and pasted into the app."""
        token = secrets.token_urlsafe(24)
        connections.connect(
            athlete, self.key, origin, secrets={"key": token}, remote_id=_digest(token)
        )

    def check(self, connection: Connection) -> str:
        if not connection.synced_at:
            raise Failed("Nothing has arrived yet. Run the automation by hand in the app.")
        if (days := (timezone.now() - connection.synced_at).days) >= SILENT_AFTER_DAYS:
            raise Failed(f"Nothing has arrived for {days} days. Open Health Auto Export.")
        if connection.problem:
            raise Failed(connection.problem)
        return f"The phone last posted at {connection.synced_at:%Y-%m-%d %H:%M} UTC."

    def webhook(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return HttpResponseNotAllowed(["POST"])
        token = request.headers.get("Authorization", "").strip().removeprefix("Bearer").strip()
        known = Connection.objects.filter(
            service=self.key, state=Connection.State.CONNECTED, athlete__is_active=True
        )
        if not (connection := known.filter(remote_id=_digest(token)).first()):
            return refuse(401, "The Authorization header does not hold a token of this site.")
        if len(body := request.read(MAX_BYTES + 1)) > MAX_BYTES:
            return _refuse(connection, 413, f"It is over {MAX_BYTES >> 20} MB. {SEND_LESS}")
        try:
            export = parse(body)
        except UnreadableFile as problem:
            return _refuse(connection, 400, f"{problem} Set the export format to JSON.")
        if len(export.activities) > MOST_WORKOUTS:
            return _refuse(connection, 413, f"It has over {MOST_WORKOUTS} workouts. {SEND_LESS}")
        posts.store(connection, export, Origin(Actor("agent"), "api", timezone.now()))
        counts = {"readings": len(export.readings), "workouts": len(export.activities)}
        return JsonResponse({**counts, "warnings": export.warnings})


def _refuse(connection: Connection, status: int, reason: str) -> HttpResponse:
    """The app runs in the background, so its owner would not otherwise hear."""
    connections.note_problem(connection, f"The phone’s last post was refused. {reason}")
    return refuse(status, reason)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
