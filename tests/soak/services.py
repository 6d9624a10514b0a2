"""Google, with a calendar for each athlete, and the ways in which it and the mail server fail."""

from tests.fakes.google import FakeGoogle, error
from tests.fakes.server import HANG, Fake

WRITES = r"(POST|PATCH|DELETE) .*/events"


class Calendars(Fake):
    hosts = FakeGoogle.hosts

    def __init__(self):
        super().__init__()
        self.keys, self.by_athlete = FakeGoogle().keys, {}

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


def service_faults(google, mail):
    """Each sets a trap for the next request or two."""
    broken = error(503, "backendError")
    return {
        "Google loses a reply": lambda: google.fail(HANG, on=WRITES, after_acting=True),
        "mail kept, but 451": lambda: mail.answers.update(KEPT="451 Local error"),
        "Google 503": lambda: google.fail(broken, times=2),
        "Google writes, but 503": lambda: google.fail(broken, on=WRITES, after_acting=True),
        "mail 451": lambda: mail.answers.update(DATA="451 Local error"),
        "Google hangs": lambda: google.fail(HANG),
    }
