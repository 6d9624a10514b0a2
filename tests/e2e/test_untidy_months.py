"""Whole months as an athlete who is late, splits rides, swaps days, skips, travels and forgets."""

import datetime as dt
import math
import random

import numpy as np
import pytest
from django.urls import reverse

from agentlog.reading import OWNER, read
from agents.chat import lookups
from agents.planning import outcomes
from agents.readiness.current import current_call
from agents.readiness.rules.recovery import is_demanding
from athletes import api_tokens
from athletes.transactions import Refused
from tests.agents.planning.scenes import with_season
from tests.rider import Rider
from tests.sweeps import sweep
from tests.untidy import as_written, at, file_of, live_until, on_the_road, steady
from tests.web.pages.charts import words
from training import plan

HABITS = {
    "as planned": 6,
    "split": 2,
    "unrecorded": 1,
    "taps and uploads": 2,
    "yesterday's": 2,
    "tomorrow's": 1,
    "steady": 1,
    "group ride": 1,
    "skips": 1,
    "nothing": 2,
}


def load_of(effort):
    rolling = np.convolve(effort, np.ones(30) / 30, "valid")
    return 100 * len(effort) / 3600 * np.mean(rolling**4) ** 0.5


class Life:
    def __init__(self, rider, browser, seed):
        self.rider, self.athlete, self.browser = rider, rider.athlete, browser
        self.rng, self.first_day = random.Random(seed), rider.day(1)
        self.token = api_tokens.make(self.athlete, "Phone", ["training:read"], rider.origin)
        self.answers = self.rng.choice([0, 0.5, 1])
        self.real_load, self.files, self.unsent, self.taps, self.checked = 0, [], [], [], set()

    def live(self, days):
        silent, trip = self.rng.randrange(5, days), self.rng.randrange(days)
        silent = range(silent, silent + self.rng.choice([0, 4, 10]))
        for day in range(days):
            self.until("07:00", 1)
            if day not in silent:
                self.day()
            if day in (trip, trip + 6):
                self.until("17:00")
                self.rider.set(timezone="America/New_York" if day == trip else "Europe/Paris")
        self.send(1)
        self.until("23:00")

    def day(self):
        rng, workout = self.rng, self.workout(0)
        if rng.random() < 0.2:
            self.ride("07:10", steady(35, 0.52))
        self.until("12:00")
        self.answer()
        workout = self.workout(0)
        (habit,) = rng.choices(list(HABITS), HABITS.values())
        other = self.workout({"yesterday's": -1, "tomorrow's": 1}.get(habit, 0))
        if habit == "group ride":
            self.ride("14:00", steady(rng.randrange(100, 200), 0.85))
        elif other and habit in ("as planned", "yesterday's", "tomorrow's", "taps and uploads"):
            self.ride("14:00", as_written(other.current), taps=other if "taps" in habit else None)
        elif workout and habit == "split":
            effort = as_written(workout.current)
            cut = rng.randrange(600, len(effort) - 600)
            self.ride("13:00", effort[:cut])
            again = at(self.rider, "13:30") + dt.timedelta(seconds=cut)
            self.ride(f"{again.astimezone(self.athlete.zone):%H:%M}", effort[cut:])
        elif workout and habit == "steady":
            self.ride("14:00", steady(max(workout.minutes, 20), 0.66))
        elif workout and habit == "unrecorded":
            self.real_load += workout.current.load
            self.tap(workout, was="unrecorded")
        elif workout and habit == "skips":
            self.browser.post(reverse("mark_skipped", args=[workout.pk]))
        self.until("21:00")
        self.answer()

    def workout(self, offset):
        span = plan.span(self.athlete, self.rider.day(offset), self.rider.day(offset))
        # They know better than Soigneur does what they have ridden.
        ridden = self.checked | span.finished
        return next((w for w in span.workouts if w.minutes and w.pk not in ridden), None)

    def ride(self, time, effort, taps=None):
        effort, start = on_the_road(effort, self.rng.randrange(10**6)), at(self.rider, time)
        home = start + dt.timedelta(seconds=len(effort) + 60)
        self.until(f"{home.astimezone(self.athlete.zone):%H:%M}")
        self.real_load += load_of(effort)
        self.files.append(file_of(start, effort))
        self.unsent.append(self.files[-1])
        if taps:
            self.tap(taps)
        self.send(0.75)

    def tap(self, workout, **more):
        self.taps.append((workout.pk, workout.minutes, more))
        for _ in range(2):
            form = {"minutes": workout.minutes, **more}
            self.browser.post(reverse("mark_done", args=[workout.pk]), form)

    def send(self, chance):
        if self.rng.random() < chance:
            self.rng.shuffle(self.unsent)
            while self.unsent:
                self.rider.upload(self.unsent.pop())
                self.rider.tick()
                self.check_changes()

    def answer(self):
        for change in self.athlete.changes.filter(state="pending"):
            if self.rng.random() < self.answers:
                action = self.rng.choice(["approve", "approve", "reject"])
                self.browser.post(reverse("answer", args=[change.pk]), {"action": action})
        self.rider.tick()

    def until(self, time, offset=0):
        live_until(self.rider, time, offset)
        assert not self.athlete.jobs.exclude(error="").exists()
        self.check_changes()
        if time in ("07:00", "21:00"):
            self.check_surfaces()

    def stated_recoveries(self):
        """The days that a standing debrief has said are for recovering."""
        days = set()
        for debrief in self.athlete.debriefs.filter(activity__date__gte=self.rider.day(-3)):
            entry = read(debrief.entry, OWNER)
            reach = math.ceil((entry.outcome["recovery_hours"] or 0) / 24)
            days |= {entry.about + dt.timedelta(n) for n in range(1, reach)}
        return days

    def check_changes(self):
        recovering = self.stated_recoveries()
        for change in self.athlete.changes.filter(undoes=None, day__gte=self.rider.day()):
            if change.state == "pending" or ("change", change.pk) not in self.checked:
                self.checked.add(("change", change.pk))
                for item in change.items.all() if change.state in ("pending", "applied") else ():
                    adds = is_demanding(item.new) and not is_demanding(item.old)
                    assert not (adds and item.workout.date in recovering), change.description

    def check_surfaces(self):
        athlete, today = self.athlete, self.rider.day()
        self.browser.force_login(athlete)
        response, call = self.browser.get("/"), current_call(athlete, today)
        page = words(response)
        api = self.browser.get("/api/v1/today", HTTP_AUTHORIZATION=f"Bearer {self.token}").json()
        assert api["verdict"] == call.decision.verdict
        assert f'class="verdict">{call.entry.summary.split(".")[0]}<' in response.text

        pending = list(athlete.changes.filter(state="pending"))
        assert all(reverse("answer", args=[each.pk]) in response.text for each in pending)
        proposed = {item.workout.date for each in pending for item in each.items.all()}
        assert not (today in proposed and "Nothing argues" in page)
        if audit := current_call(athlete, self.rider.day(1)):
            assert not (audit.entry.about in proposed and "approved as" in audit.entry.summary)

        span, recovering = plan.span(athlete, today, self.rider.day(1)), self.stated_recoveries()
        for workout in span.workouts:
            said = current_call(athlete, workout.date)
            is_due = workout.pk not in span.finished and is_demanding(workout.current)
            if said and is_due and workout.date in recovering:
                assert said.decision.verdict != "GO", (workout.date, workout.current)

        # However wide a page looks, it finds the same pairs.
        month = plan.span(athlete, self.first_day, self.rider.day(7)).done
        assert span.done == {w.pk: month[w.pk] for w in span.workouts if w.pk in month}
        chat = str(lookups.workouts(athlete, today, today, today, named=False))
        is_done = any(w.pk in month for w in span.planned_on(today))
        assert (", done" in chat) == any(w["activity"] for w in api["workouts"]) == is_done

    def in_another_order(self, name):
        """The same plan, files and taps for somebody else. Returns what is made of them."""
        other, copies = Rider(name, self.rider.clock), {}
        for workout in plan.workouts(self.athlete):
            original, workout.pk, workout.athlete = workout.pk, None, other.athlete
            workout.entry, workout.not_done_by = None, []
            workout.save()
            copies[original] = workout
        events = [*self.files, *(tap for tap in self.taps if not tap[2])]
        for event in self.rng.sample(events, len(events)):
            if isinstance(event, bytes):
                other.upload(event)
            else:
                try:
                    outcomes.mark_done(
                        other.athlete, copies[event[0]].pk, event[1], None, other.origin
                    )
                except Refused as refusal:
                    assert "already done" in str(refusal)
        span = plan.span(other.athlete, self.first_day, other.day())
        return [
            (each.date, each.moving_s, round(each.load), (w := span.workout_of(each)) and w.date)
            for each in span.sessions
        ]


@pytest.mark.parametrize("seed", sweep(range(24), 1))
def test_a_month(rider, owner, seed):
    with_season(rider, weeks=20)
    rider.use_mode("auto" if seed % 3 == 2 else "preview")
    life = Life(rider, owner, seed)
    life.live(28)

    counted = rider.athlete.activities.filter(date__gte=life.first_day)
    assert sum(each.load for each in counted) == pytest.approx(life.real_load, abs=10)
    assert life.in_another_order("bea") == life.in_another_order("cyd")
