"""The outside services, with an account for each athlete, and the ways in which they fail."""

import uuid

from tests.fakes.calendars import FakeCalendars
from tests.fakes.garmin import FakeGarmin
from tests.fakes.google import FakeGoogle, error
from tests.fakes.ntfy import FakeNtfy
from tests.fakes.server import HANG, Fake, Response

WRITES = r"(POST|PATCH|DELETE) .*/events"


class GoogleAccounts(Fake):
    hosts, keys = FakeGoogle.hosts, FakeGoogle().keys

    def __init__(self):
        super().__init__()
        self.by_athlete = {}

    def connect(self, rider):
        google = FakeGoogle()
        # So that tokens are refreshed among the kills too.
        google.lifetime = 600
        with self.lock:
            self.by_athlete[rider.athlete.pk] = google
        google.connect(rider)

    def answer(self, request):
        token = request.bearer or request.form["refresh_token"]
        (google,) = (
            each
            for each in self.by_athlete.values()
            if token in each.access_tokens or token in each.refresh_tokens
        )
        return google.answer(request)


class GarminAccounts(Fake):
    hosts = FakeGarmin.hosts

    def __init__(self):
        super().__init__()
        self.accounts = []

    def account(self):
        garmin = FakeGarmin()
        garmin.key, garmin.name = uuid.uuid4().hex, uuid.uuid4().hex
        self.accounts.append(garmin)
        return garmin

    def answer(self, request):
        said = request.headers["Authorization"].split()[-1]
        (garmin,) = (each for each in self.accounts if said in (each.key, *each.tokens))
        return garmin.answer(request)


class Services:
    def __init__(self, outside, mail):
        self.mail = mail
        self.fakes = GoogleAccounts(), GarminAccounts(), FakeCalendars(), FakeNtfy()
        self.google, self.garmin, self.calendars, self.ntfy = map(outside.add, self.fakes)

    def faults(self):
        """Each sets a trap for the next request or two."""
        google, mail = self.google, self.mail
        broken, down = error(503, "backendError"), Response(status=503)
        return {
            "Google loses a reply": lambda: google.fail(HANG, on=WRITES, after_acting=True),
            "mail kept, but 451": lambda: mail.answers.update(KEPT="451 Local error"),
            "Garmin 503": lambda: self.garmin.fail(down),
            "Google 503": lambda: google.fail(broken, times=2),
            "ntfy takes it, but 503": lambda: self.ntfy.fail(down, on="POST /$", after_acting=True),
            "Google writes, but 503": lambda: google.fail(broken, on=WRITES, after_acting=True),
            "mail 451": lambda: mail.answers.update(DATA="451 Local error"),
            "Garmin drops a file": lambda: self.garmin.fail(HANG, on="GET /download"),
            "a calendar 503": lambda: self.calendars.fail(self.unless_pasted(down)),
            "Google hangs": lambda: google.fail(HANG),
        }

    def unless_pasted(self, answer):
        """An address that cannot be read as it is pasted is refused, and leaves nothing to test."""
        return lambda request: answer if len(self.calendars.seen(f"{request.path}$")) > 1 else None

    def recover(self):
        self.mail.answers.clear()
        for fake in self.fakes:
            fake.faults.clear()
