"""What each athlete does besides answering calls, and what must have come of it.

A habit starts as its athlete arrives. `act` sends its next request, again and again until a page
confirms it, and only what was confirmed has to be kept.
"""

import datetime as dt

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from agentlog.kinds import Kind
from agents.ability.level_entries import changes_between
from agents.ability.levels import levels_of
from agents.imports import lifecycle
from agents.notify import ntfy
from agents.planning.inputs.levels import logged_levels
from agents.services.apple_health.service import AppleHealth
from athletes import connections
from tests import fit_writer
from tests.agents.services.calendar.days import meeting
from tests.fakes.health_auto_export import Phone, at
from tests.fakes.ntfy import TOKEN, TOPIC
from tests.web.pages.plans import from_library


class Habit:
    def __init__(self, rider, services):
        self.rider, self.athlete, self.services = rider, rider.athlete, services
        self.confirmed = 0
        self.start()

    def start(self):
        pass

    def steps(self):
        return []

    def act(self, send):
        """Returns whether there was anything left to do."""
        left = self.steps()[self.confirmed :]
        if left and left[0](send):
            self.confirmed += 1
        return bool(left)

    def at(self, offset):
        return self.athlete.instant(self.rider.day(offset), dt.time(9))

    def expect(self, what, found, *allowed):
        if found not in allowed:
            yield f"{what}: {found}, not {' or '.join(map(str, allowed))}"


class Imports(Habit):
    """Three all-out efforts, which show a higher FTP, and later yesterday's ride."""

    def start(self):
        files = [
            SimpleUploadedFile(f"{seconds}.fit", self.all_out(seconds, 2 * n - 20))
            for n, seconds in enumerate((180, 420, 720))
        ]
        self.batch = lifecycle.queue_uploads(self.athlete, files, self.rider.origin)

    @property
    def proposals(self):
        actions = self.athlete.agent_actions
        return actions.filter(
            pk__in=[a.pk for a in actions.all() if a.arguments["measure"] == "ftp"]
        )

    def all_out(self, seconds, offset):
        watts = [150] * 600 + [round(280 + 20_000 / seconds)] * seconds + [150] * 600
        return fit_writer.ride(self.at(offset), seconds=len(watts), power=watts, heart_rate=168)

    def steps(self):
        return [self.upload, self.approve]

    def upload(self, send):
        ride = fit_writer.ride(self.at(-1), seconds=900, power=150)
        page = send(reverse("upload"), files={"files": ("ride.fit", ride)})
        return page and page.history and not page.url.endswith(reverse("upload"))

    def approve(self, send):
        if action := self.proposals.first():
            send(reverse("answer_action", args=[action.pk]), action="approve")
        return self.proposals.filter(state="done").exists()

    def breaches(self):
        athlete = self.athlete
        rides = athlete.activities.count()
        yield from self.expect("rides", rides, *([4] if self.confirmed else [3, 4]))
        yield from self.expect("debriefs", athlete.debriefs.count(), rides - 3)
        yield from self.expect("proposals of an FTP", self.proposals.count(), 1)
        estimated = athlete.thresholds.filter(source="estimated", measure="ftp").count()
        yield from self.expect("new FTPs", estimated, self.proposals.filter(state="done").count())


class UndoesAnImport(Imports):
    def steps(self):
        return [self.undo]

    def undo(self, send):
        self.batch.refresh_from_db()
        return self.batch.finished_at and send(reverse("undo_import", args=[self.batch.pk]), undo=1)

    def breaches(self):
        rides = self.athlete.activities.count()
        yield from self.expect("rides", rides, *([0] if self.confirmed else [0, 3]))
        waiting = self.proposals.filter(state="pending").count()
        yield from self.expect("proposals of an FTP", waiting, int(rides > 0))


class RatesAWorkout(Habit):
    def start(self):
        self.workout = from_library(self.rider, "ride_threshold_3x10", 60, offset=-1)

    def steps(self):
        return [self.rate, self.rate]

    def rate(self, send):
        page = send(reverse("rate_workout", args=[self.workout.pk]), felt="easy")
        return page and "Your levels will allow for it" in page.text

    def breaches(self):
        rated = self.athlete.session_ratings.count()
        yield from self.expect("ratings", rated, *([1] if self.confirmed else [0, 1]))
        yield from self.expect("entries on levels", len(self.rider.log(Kind.LEVEL)), rated)
        if rated and changes_between(logged_levels(self.athlete), levels_of(self.athlete)):
            yield "the logged levels are out of date"


class WearsAGarmin(Habit):
    def start(self):
        garmin = self.services.garmin.account()
        for offset in (-3, -40, -400):
            garmin.add_ride(self.at(offset), seconds=300)
        for offset in range(-4, 0):
            garmin.night(self.rider.day(offset), hrv=60, sleep_hours=7.5)
        garmin.connect(self.rider)

    def breaches(self):
        yield from self.expect("rides from Garmin", self.athlete.activities.count(), 3)
        nights = self.athlete.wellness.filter(source__icontains="garmin").count()
        yield from self.expect("nights from Garmin", nights, 4)


class WearsAnAppleWatch(Habit):
    def start(self):
        AppleHealth().connect(self.athlete, "", {}, self.rider.origin)
        self.token = connections.find(self.athlete, AppleHealth.key).secrets["key"]
        self.phone = Phone()
        for offset in (-2, -1):
            self.phone.night(self.rider.day(offset))
        self.phone.workout(at(self.rider.day(-1), 17))

    def steps(self):
        return [self.post, self.post]

    def post(self, send):
        return send("/webhooks/apple_health/", body=self.phone.export(), bearer=self.token)

    def breaches(self):
        rides = self.athlete.activities.count()
        nights = self.athlete.wellness.filter(source__icontains="apple").count()
        allowed = [(1, 2)] if self.confirmed else [(0, 0), (0, 2), (1, 2)]
        yield from self.expect("rides and nights from the phone", (rides, nights), *allowed)


class PastesACalendar(Habit):
    def start(self):
        self.address = f"webcal://p42-caldav.icloud.com/published/2/{self.athlete.username}"
        self.services.calendars.connect(self.rider, address=self.address)
        # Booked afterwards, so that a poll has to find it.
        self.services.calendars.published[self.address].append(meeting(self.rider))

    def breaches(self):
        yield from self.expect(
            "meetings", self.athlete.busy_times.filter(service="calendar").count(), 1
        )


class ReadsNtfy(Habit):
    def start(self):
        self.topic = f"{self.athlete.username}-topic"
        ntfy.connect(
            self.athlete, TOPIC.replace("unguessable", self.topic), TOKEN, self.rider.origin
        )

    def breaches(self):
        due = self.athlete.jobs.filter(kind="deliver", payload__service="ntfy")
        arrived = any(each["topic"] == self.topic for each in self.services.ntfy.inbox)
        # A proposal can be answered on a page before its message has gone.
        if due and not arrived and "overtaken" not in self.rider.gates():
            yield "nothing reached ntfy, and the log does not say why"


HABITS = (
    Imports,
    WearsAGarmin,
    ReadsNtfy,
    RatesAWorkout,
    PastesACalendar,
    WearsAnAppleWatch,
    UndoesAnImport,
)
