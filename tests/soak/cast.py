"""The athletes. Each arrives with a hard workout today, and a morning call that is overdue."""

import datetime as dt

from django.db import transaction
from django.test import Client

from athletes.models import Job, Lane
from tests.rider import Rider
from tests.soak.habits import HABITS


class Cast:
    def __init__(self, clock, services, chance):
        self.clock, self.services, self.chance, self.riders = clock, services, chance, []

    def add_wave(self, size):
        for _ in range(size):
            self.riders.append(self.arrive(len(self.riders)))

    @transaction.atomic
    def arrive(self, number):
        rider = Rider(f"rider-{number}", self.clock)
        rider.use_mode("auto" if number % 3 == 1 else "preview")
        rider.plan("vo2max", self.chance.choice([60, 75, 90]), time=dt.time(18))
        rider.plan("endurance", 60, offset=2)
        if number % 4 == 3:
            rider.slept(hrv=60, resting_hr=50)
        else:
            rider.slept_badly()
        rider.consent("calendar_writes", True)
        self.services.google.connect(rider)
        rider.habit = HABITS[number % len(HABITS)](rider, self.services)
        # Or these would make the call, and leave nothing for the tick and the morning job.
        rider.athlete.jobs.filter(lane=Lane.DECIDING).update(state=Job.State.DONE)

        browser = Client()
        browser.force_login(rider.athlete)
        rider.cookies = {name: cookie.value for name, cookie in browser.cookies.items()}
        return rider
