"""Riding as people do, and letting the real scheduler run meanwhile."""

import datetime as dt

import numpy as np
from django.utils import timezone

from tests import fit_writer
from training import plan

FTP, LTHR = 250, 165


def as_written(prescription, share=1.0):
    """Fractions of threshold, each second. `share` scales the work."""
    return np.concatenate(
        [
            np.linspace(step.start, step.end, step.seconds) * (share if step.role == "work" else 1)
            for step in prescription.session.steps
        ]
    )


def steady(minutes, effort):
    """With ten minutes to warm up and five to cool down."""
    seconds = 60 * minutes
    return effort * np.interp(range(seconds), (0, 600, seconds - 300, seconds), (0.7, 1, 1, 0.7))


def on_the_road(effort, seed):
    """Gusts and dips of about 8% that last half a minute, and hills of 5% that last five."""
    rng = np.random.default_rng(seed)

    def wobble(size, seconds):
        knots = np.arange(0, len(effort) + seconds, seconds)
        return np.interp(range(len(effort)), knots, rng.normal(0, size, len(knots)))

    return (effort * (1 + wobble(0.08, 30) + wobble(0.05, 300) + wobble(0.1, 2))).clip(0)


def pulse_for(effort):
    """It follows with a lag of 45 seconds, and drifts up by 3% an hour."""
    wanted = np.interp(
        effort, (0.4, 0.55, 0.75, 0.9, 1.05, 1.5), (0.6, 0.7, 0.83, 0.93, 1.02, 1.12)
    )
    lag = np.exp(-np.arange(300) / 45)
    followed = np.convolve(np.pad(wanted, (299, 0), "edge"), lag / lag.sum(), "valid")
    return LTHR * followed * (1 + 0.03 * np.arange(len(effort)) / 3600)


def file_of(start, effort, sensor="power", **more):
    # A ripple, because a sensor that never moves is taken for a stuck one.
    ripple = np.resize([0, 1, 2, 1, 0, -1, -2, -1], len(effort))
    watts = (FTP * effort + ripple).round().clip(0).tolist() if sensor == "power" else None
    pulse = (pulse_for(effort) + ripple / 2).round().tolist()
    return fit_writer.ride(start, seconds=len(effort), power=watts, heart_rate=pulse, **more)


def at(rider, time, offset=0):
    return rider.athlete.instant(rider.day(offset), dt.time.fromisoformat(time))


def live_until(rider, time, offset=0):
    """Every tick at which the athlete has something due, and every job that it brings."""
    end = at(rider, time, offset)
    while True:
        rider.tick()
        rider.athlete.refresh_from_db()
        due = rider.athlete.jobs.filter(state="open", due_at__gt=timezone.now())
        coming = [rider.athlete.next_tick_at, *due.values_list("due_at", flat=True)]
        if timezone.now() >= end:
            return
        rider.clock.move_to(max(min(end, *coming), timezone.now() + dt.timedelta(seconds=1)))


def ride(rider, time, effort, sensor="power"):
    """Sets out today at that time, and uploads the file on getting home."""
    start = at(rider, time)
    home = (start + dt.timedelta(seconds=len(effort) + 300)).astimezone(rider.athlete.zone)
    live_until(rider, f"{home:%H:%M}")
    rider.upload(file_of(start, effort, sensor))
    rider.tick()
    return rider.athlete.activities.get(start=start)


def became_of(workout):
    span = plan.around(workout.athlete, [workout])
    found = span.reconciled
    states = {"done": found.done, "replaced": found.replaced, "unsure": found.unsure}
    return next((state for state, pairs in states.items() if workout.pk in pairs), "open")


def load_on(rider, offset=0):
    return sum(each.load for each in rider.athlete.activities.filter(date=rider.day(offset)))
