"""Times the backtest, from the database to its summary. Exits with 1 if it misses a target."""

import datetime as dt
import os
import random
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

TARGET_SECONDS = 2.0
# A day of the longest history may cost this many times a day of the shortest.
LINEAR_WITHIN = 1.3
TODAY = dt.date(2026, 12, 1)


def seconds_for(years: int) -> float:
    from agents.feedback import backtests
    from agents.feedback.rules.backtest import backtest, summarise
    from agents.readiness.inputs.policies import policy_of
    from athletes.models import Athlete, Purpose
    from training.models import Activity, WellnessDay

    rng, athlete = random.Random(years), Athlete.objects.create(username=f"{years} years")
    athlete.consents.create(purpose=Purpose.BIOMETRICS, granted_at=athlete.date_joined)
    days = [TODAY - dt.timedelta(n) for n in range(365 * years)]
    Activity.objects.bulk_create(
        Activity(athlete=athlete, date=day, load=rng.uniform(30, 130), decoupling=rng.uniform(0, 7))
        for day in days
        if day.weekday()
    )
    usual = {"hrv": (60, 12), "resting_hr": (50, 4), "sleep_hours": (7, 1), "readiness": (80, 6)}
    WellnessDay.objects.bulk_create(
        WellnessDay(
            athlete=athlete,
            date=day,
            source="oura",
            values={name: rng.gauss(*spread) for name, spread in usual.items()},
        )
        for day in days
    )

    def once() -> float:
        start = time.perf_counter()
        summarise(backtest(backtests.snapshots_of(athlete, days[-1], TODAY), policy_of(athlete)))
        return time.perf_counter() - start

    return min(once() for _ in range(3))


def main() -> int:
    import django
    from django.core.management import call_command

    django.setup()
    call_command("migrate", verbosity=0)
    timings = {years: seconds_for(years) for years in (2, 5, 10)}
    for years, seconds in timings.items():
        print(f"{years:2} years {seconds:6.2f} s {1e6 * seconds / 365 / years:5.0f} µs a day")
    ratio = timings[10] / timings[2] / 5
    print(f"A day of ten years costs {ratio:.2f}× a day of two.")
    return int(timings[10] >= TARGET_SECONDS or ratio > LINEAR_WITHIN)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SOIGNEUR_HOME": home, "DATABASE_URL": "", "REDIS_URL": ""}
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        sys.exit(main())
