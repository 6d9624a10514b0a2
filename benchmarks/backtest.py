"""Times the backtest from the database to its summary, in turn with the first release's.

Exits with 1 if it misses a target.
"""

import datetime as dt
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import released

ROUNDS, WANTED = 7, 3
# A day of ten years may cost this many times a day of two.
LINEAR_WITHIN = 1.3
YEARS = (2, 10)
TODAY = dt.date(2026, 12, 1)


def add_athlete(years: int) -> None:
    from athletes.models import Athlete, Purpose
    from training.models import Activity, WellnessDay

    rng, athlete = random.Random(years), Athlete.objects.create(username=str(years))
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


def seconds_for(years: int) -> float:
    """Of CPU time, which a busy machine disturbs less than the clock."""
    is_now = Path.cwd() == released.ROOT
    if is_now:
        from agents.feedback import backtests
        from agents.feedback.rules.backtest import backtest, summarise
        from agents.readiness.inputs.policies import policy_of
    else:
        from agents.calls import backtests
        from agents.calls.policies import policy_of
        from agents.rules.backtest import backtest, summarise
    from athletes.models import Athlete

    athlete, days = Athlete.objects.get(username=str(years)), 365 * years
    span, began = (TODAY - dt.timedelta(days - 1), TODAY), time.process_time()
    read = (
        backtests.history_of(athlete, [span]) if is_now else backtests.snapshots_of(athlete, *span)
    )
    assert summarise(backtest(read, policy_of(athlete))).days == days
    return time.process_time() - began


def work(job: str) -> None:
    """In a process of its own, on the checkout that is its working folder."""
    import django
    from django.core.management import call_command

    django.setup()
    if job == "fill":
        call_command("migrate", verbosity=0)
        for years in YEARS:
            add_athlete(years)
    else:
        print(json.dumps([min(seconds_for(years) for _ in range(2)) for years in YEARS]))


def run(job: str, checkout: Path, folder: Path) -> bytes:
    env = released.environment(folder)
    env |= {"DJANGO_SETTINGS_MODULE": "config.settings", "PYTHONPATH": str(checkout)}
    command = [sys.executable, Path(__file__).resolve(), job]
    return subprocess.check_output(command, cwd=checkout, env=env)


def main() -> bool:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        sites = [(released.checkout(scratch), scratch / "then"), (released.ROOT, scratch / "now")]
        for site in sites:
            run("fill", *site)
        rounds = [[json.loads(run("time", *site)) for site in sites] for _ in range(ROUNDS)]
    then, now = (median(each[site][-1] for each in rounds) for site in (0, 1))
    growth = median(ten / two for _, (two, ten) in rounds) * YEARS[0] / YEARS[1]
    print(f"Ten years: {then:.2f} s then, {now:.2f} s now, {then / now:.2f}× as fast.")
    print(f"A day of ten years costs {growth:.2f}× a day of two.")
    return then / now >= WANTED and growth <= LINEAR_WITHIN


if __name__ == "__main__":
    if sys.argv[1:]:
        work(sys.argv[1])
    else:
        sys.exit(not main())
