import datetime as dt

from django import forms
from django.conf import settings

from agentlog.content import Origin
from agents.services import history, recent
from agents.services.base import Integration
from agents.services.garmin import client, past_nights, wellness
from agents.services.garmin.activities import HISTORY
from athletes.models import Athlete, Connection


class KeyForm(forms.Form):
    key = forms.CharField(
        label="Personal API key",
        help_text="From Garmin Connect’s settings.",
        max_length=2000,
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )


class Garmin(Integration):
    key = client.SERVICE
    label = "Garmin"
    source_name = "Garmin account"
    purpose = "Activities, sleep and HRV straight from Garmin Connect, with your whole history."
    policy = (
        "activities, sleep, naps, HRV, resting heart rate, stress and Body Battery are read. "
        "None of it goes to a language model."
    )
    disconnect_warning = (
        "Nothing more is fetched, and the key is forgotten. "
        "It works until it expires, or you delete it in Garmin Connect."
    )
    delete_warning = (
        "Its activities and wellness data are deleted, with your notes on those activities, and "
        "the log’s entries that quote them are erased. Thresholds stay."
    )
    why_not_set_up = (
        "Garmin’s keys are meant for a person’s own site, and this one has several athletes. "
        "Whoever hosts it can choose to offer Garmin all the same."
    )
    key_form = KeyForm
    key_allows = "reading everything in the account, and changing nothing"
    key_afterwards = "The key itself works until it expires, or you delete it in Garmin Connect."
    identify = staticmethod(client.identify)
    poll_every = dt.timedelta(minutes=15)
    gives_wellness = gives_activities = backfill_gives_way = True

    @property
    def is_set_up(self) -> bool:
        # A coach who does not train here does not make it a club's site.
        athletes = Athlete.objects.filter(is_active=True, onboarded_at__isnull=False)
        return settings.OFFER_GARMIN or athletes.count() <= 1

    def check(self, connection: Connection) -> str:
        client.check(connection)
        return "The key works."

    def fetch(self, connection: Connection, origin: Origin) -> None:
        # What the morning call waits for comes first.
        wellness.fetch(connection, origin)
        recent.fetch(HISTORY, connection, origin)
        past_nights.keep_going(connection, origin)

    def backfill(self, connection: Connection, origin: Origin) -> None:
        if connection.cursor.get("history"):
            HISTORY.fetch_slice(connection, origin)
            if not connection.cursor["history"] and past_nights.is_due(connection):
                HISTORY.queue_next(connection, origin)
        elif past_nights.is_due(connection):
            past_nights.fetch_slice(connection, origin)

    def progress(self, connection: Connection) -> str:
        return history.so_far(connection) or past_nights.so_far(connection)

    def take_back(self, connection: Connection, origin: Origin) -> str:
        HISTORY.close(connection, origin)
        past_nights.close(connection, origin)
        return ""
