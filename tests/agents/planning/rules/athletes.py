"""Seeded athletes of every sort, with one A race or with a crowded calendar."""

import datetime as dt
import random
from dataclasses import replace

from agents.planning.rules.season.inputs import Availability, PlanInputs, Target
from agents.readiness.rules.sensitivity import BY_EXPERIENCE, Choices, policy_for
from training.library import EQUIPMENT, TEMPLATES
from training.metrics.workouts import Prescription
from training.preferences import Preferences, Restriction

MONDAY = dt.date(2027, 1, 4)
SPORTS = (
    ("cycling",),
    ("cycling",),
    ("running",),
    ("running",),
    ("cycling", "running"),
    ("cycling", "strength"),
    ("running", "strength"),
    ("strength", "cycling"),
    ("strength",),
)
# Each weekday's share of the hours, Monday first.
SPREADS = {
    "even": (1, 1, 1, 1, 1, 1, 1),
    "six days": (0, 1, 1, 1, 1, 1, 1),
    "working week": (0, 1, 1, 1, 0, 2.5, 2),
    "long Sunday": (1, 1, 1, 1, 1, 1, 4),
    "three days": (0, 1, 0, 1, 0, 2, 0),
    "weekends": (0, 0, 0, 0, 0, 1, 1),
}
LONGEST_DAY = 6 * 60


def day(number):
    return MONDAY + dt.timedelta(number)


def request(weeks=16, minutes=(0, 60, 75, 60, 0, 180, 120), fitness=40, **parts):
    """From a Monday to a race on the Sunday that ends the last of the weeks."""
    usual = {
        "first_day": MONDAY,
        "fatigue": fitness,
        "availability": Availability(minutes),
        "targets": (Target(day(7 * weeks - 1), "the Fondo"),),
    }
    return PlanInputs(fitness=fitness, **usual | parts)


def athlete(seed):
    rng = random.Random(seed)
    first_day = day(rng.randrange(7))
    sports = rng.choice(SPORTS)
    fitness = rng.choice((0, 120)) if rng.random() < 0.1 else rng.uniform(0, 120)
    race = first_day + dt.timedelta(rng.randint(7, 280) - 1)
    sport = "running" if sports[0] == "running" else "cycling"
    return PlanInputs(
        first_day,
        fitness,
        fitness,
        Availability(_weekly_minutes(rng)),
        policy_for(rng.choice(list(BY_EXPERIENCE)), Choices()),
        rng.choice(("pyramidal", "polarised", "block")),
        Preferences(sports, tuple(item for item in EQUIPMENT if rng.random() < 0.5)),
        (Target(race, "the race", sport=sport),),
    )


def busy_athlete(seed):
    """Several targets, a holiday, a restriction, dislikes, and days that are already settled."""
    rng = random.Random(-seed)
    plain = athlete(seed)
    # Far enough apart that the athlete has not put two hard days together themselves.
    dates = [plain.first_day + dt.timedelta(n) for n in rng.sample(range(0, 150, 3), 8)]
    targets = [
        Target(date, priority=rng.choice("ABC"), kind=rng.choice(("race", "race", "ftp", "time")))
        for date in sorted(dates[: rng.randint(0, 5)])
    ]
    holiday = {dates[5] + dt.timedelta(n): 0 for n in range(rng.randint(1, 14))}
    holiday = {date: 0 for date in holiday if date not in dates[:5]}
    ban = Restriction(plain.preferences.sports[0], dates[6], dates[6] + dt.timedelta(20))
    preferences = replace(
        plain.preferences,
        recovery=tuple(rng.sample(("cycling", "running", "mobility", "rest"), rng.randint(0, 2))),
        disliked=(*rng.sample(list(TEMPLATES), 8), rng.choice(("vo2max", "long", "threshold"))),
        restrictions=(ban,),
    )
    return replace(
        plain,
        availability=replace(plain.availability, exceptions=holiday),
        preferences=preferences,
        targets=tuple(targets),
        fixed={dates[7]: (Prescription("threshold", 45, "Club ride"),)},
        weeks_loaded=rng.randint(0, 3),
    )


def ambitious_runner(seed):
    """Time on every day, a fitness out of reach, and races of every priority and length."""
    rng = random.Random(seed)
    plain = busy_athlete(seed)
    lengths = (None, 20, 45, 100, 240)
    targets = [
        replace(target, sport="running", minutes=rng.choice(lengths), fitness=150)
        for target in plain.targets
    ]
    minutes = tuple(rng.choice((45, 90, 240)) for _ in range(7))
    return replace(
        plain,
        availability=replace(plain.availability, weekly_minutes=minutes),
        preferences=replace(
            plain.preferences, sports=rng.choice([s for s in SPORTS if "running" in s])
        ),
        targets=tuple(targets),
    )


def _weekly_minutes(rng):
    hours = rng.randint(2, 20)
    while True:
        ragged = [rng.choice((0, 1, 1, 2, 3)) for _ in range(6)] + [rng.randint(1, 3)]
        shares = rng.choice([*SPREADS.values(), ragged, ragged[::-1]])
        minutes = tuple(5 * round(hours * 12 * share / sum(shares)) for share in shares)
        if max(minutes) <= LONGEST_DAY:
            return minutes
