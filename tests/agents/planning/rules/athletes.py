"""Seeded athletes of every sort, with one A race or with a crowded calendar."""

import datetime as dt
import random
from dataclasses import replace

from agents.planning.rules.season.inputs import Availability, Commitment, Done, PlanInputs, Target
from agents.readiness.rules.sensitivity import BY_EXPERIENCE, Choices, policy_for
from training.events import EVENTS
from training.events.pacing import PacedLeg
from training.library import EQUIPMENT, TEMPLATES
from training.metrics.workouts import Prescription
from training.preferences import Preferences, Restriction
from training.prescribing import as_it_comes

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


def goal(key, date, minutes=None, **parts):
    event = EVENTS[key]
    scale = minutes / sum(leg.minutes for leg in event.legs) if minutes else 1
    legs = tuple(
        PacedLeg(leg.sport, leg.km, round(scale * leg.minutes), 0.88) for leg in event.legs
    )
    whole = sum(leg.minutes for leg in legs)
    return Target(
        date, "the race", sport=event.sports[0], minutes=whole, event=event, legs=legs, **parts
    )


def history(first_day, **weeks):
    """Twelve weeks of the same sessions: by sport, the minutes on each weekday."""
    dates = [first_day - dt.timedelta(n) for n in range(84, 0, -1)]
    return tuple(
        Done(date, sport, week[date.weekday()])
        for date in dates
        for sport, week in weeks.items()
        if week[date.weekday()]
    )


def fitness_of(done):
    return sum((1 if sport == "running" else 0.85) * minutes for _, sport, minutes in done) / 84


def racer(key, weeks, minutes, goal_time=None, **usual):
    """With the same sessions in each of their last twelve weeks."""
    done = history(MONDAY, **usual)
    return request(
        weeks,
        minutes,
        fitness_of(done),
        preferences=Preferences(EVENTS[key].sports),
        targets=(goal(key, day(7 * weeks - 1), goal_time),),
        done=done,
    )


def event_athlete(seed):
    """Any event, 2 to 20 hours and 1 to 52 weeks, from no training, a little or plenty."""
    rng = random.Random(f"event {seed}")
    event, first_day = list(EVENTS.values())[seed % len(EVENTS)], day(rng.randrange(7))
    minutes = _weekly_minutes(rng)
    used, days = rng.choice((0, 0.3, 0.5, 0.7, 0.9)), {s: [0] * 7 for s in event.sports}
    for weekday, free in enumerate(minutes):
        sport = event.sports[(5 - weekday) % len(event.sports)]
        days[sport][weekday] = int(used * min(free, 300 if sport == "cycling" else 120))
    done = history(first_day, **days) if rng.random() < 0.85 else None
    fitness = rng.uniform(0, 90) if done is None else fitness_of(done)
    free = Availability(minutes)
    if rng.random() < 0.3:
        evenings = tuple(each // 10 * 5 if 90 <= each <= 200 else 0 for each in minutes)
        free = replace(free, evening_minutes=evenings, times=(dt.time(6, 30),) * 7)
    if rng.random() < 0.3:
        free = replace(free, pool_days=frozenset(rng.sample(range(7), rng.randint(1, 4))))
    race = first_day + dt.timedelta(rng.randint(7, 364) - 1)
    goal_time = sum(leg.minutes for leg in event.legs) * rng.uniform(0.7, 1.35)
    return PlanInputs(
        first_day,
        fitness,
        fitness,
        free,
        policy_for(rng.choice(list(BY_EXPERIENCE)), Choices()),
        rng.choice(("pyramidal", "pyramidal", "polarised", "block")),
        Preferences(
            (*event.sports, *rng.choice(((), (), ("strength",)))),
            tuple(item for item in EQUIPMENT if rng.random() < 0.5),
        ),
        (goal(event.key, race, goal_time, is_hilly=rng.random() < 0.2),),
        done=done,
    )


def committed_athlete(seed):
    """With commitments, a holiday, an injury and a B race on the way."""
    rng, plain = random.Random(f"committed {seed}"), event_athlete(seed)
    sport, race = plain.preferences.main_sport, plain.targets[0]
    usual = (
        Commitment(5, as_it_comes(sport, "long", 150, "Club outing", 0.72), dt.time(9)),
        Commitment(1, as_it_comes(sport, "threshold", 60, "Track night", 0.88), dt.time(19)),
        Commitment(3, as_it_comes("cycling", "endurance", 30, "Commute", 0.6), dt.time(8)),
        Commitment(2, as_it_comes("swimming", "endurance", 45, "Pool", 0.75)),
    )
    away, hurt, minor = (plain.first_day + dt.timedelta(n) for n in rng.sample(range(120), 3))
    holiday = {away + dt.timedelta(n): 0 for n in range(rng.randint(1, 14))}
    ban = Restriction(rng.choice(race.event.sports), hurt, hurt + dt.timedelta(rng.randint(3, 35)))
    others = (Target(minor, priority="B", sport=sport),) if (race.date - minor).days > 1 else ()
    return replace(
        plain,
        availability=replace(plain.availability, exceptions=holiday),
        preferences=replace(plain.preferences, restrictions=(ban,)),
        targets=(*others, race),
        commitments=tuple(rng.sample(usual, rng.randint(1, 3))),
    )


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
        fixed={dates[7]: (Prescription("threshold", 45, "Club ride", "cycling"),)},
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
