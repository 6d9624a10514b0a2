"""With the earlier nights fixed, a worse value today never allows more, unless it is a glitch."""

import datetime as dt
from dataclasses import replace

from hypothesis import example, given, settings
from hypothesis import strategies as st

from agents.readiness.rules.caps import capped
from agents.readiness.rules.decide import decide
from agents.readiness.rules.sensitivity import BY_STYLE, Choices, policy_for
from agents.readiness.rules.snapshot import GoalAhead, Series, Snapshot
from tests.agents.readiness.rules.snapshots import DAY, fitness_state, series
from training.metrics.symptoms import Illness, Symptoms
from training.metrics.workouts import Prescription

VERDICTS = ["GO", "MODIFY", "REST"]
WORKOUTS = [Prescription("vo2max", 75), Prescription("long", 180), Prescription("endurance", 60)]
ILL = Illness(DAY, DAY, "check_in", fever=False)
# Each from best to worst, and closely spaced around the thresholds.
LADDERS = {
    "hrv": [90, 60, 55, 52, 51, 50, 48, 44, 38, 30, 20, 5],
    "resting_hr": [42, 50, 52, 53, 53.5, 54, 55, 57, 61, 70],
    "sleep_hours": [9, 7.5, 6.4, 6.2, 5.9, 5, 3],
    "readiness": [95, 80, 71, 69, 66, 30],
    "temperature": [-0.5, 0, 0.5, 0.7, 0.9, 1, 1.5],
    "rest_mode": [0, 1],
    "soreness": [1, 3, 4, 5],
    "fatigue": [1, 3, 4, 5],
    "illness": [None, ILL, replace(ILL, fever=True), replace(ILL, red_flags=("fainting",))],
    "pain": ["none", "niggle", "acute"],
    "form": [10, -29, -31, -60],
    "ramp": [0, 9],
    "monotony": [(60, 0, 90, 50, 0, 150, 80), (60, 62, 60, 62, 60, 62, 60)],
    "efficiency": [2, 5.5, 9],
    "projection": [200, 10],
}
CALM = {key: ladder[0] for key, ladder in LADDERS.items()} | {"hrv": 60, "resting_hr": 50}
# The earlier nights end as usual, with one terrible night, or on a new level.
ENDINGS = [{}, {"hrv": (25,), "resting_hr": (66,)}, {"hrv": (45,) * 8, "resting_hr": (55,) * 8}]


def morning(today, ending, luteal, priority):
    wellness = {
        key: Series("csv", (*series(key, None).values[:-1], *ending.get(key, ()), today[key]))
        for key in list(LADDERS)[:8]
        if key in today
    }
    return Snapshot(
        DAY,
        wellness=wellness,
        symptoms=Symptoms(today["illness"], pain=today["pain"], pain_source="check_in"),
        fitness_state=fitness_state(today["form"], today["ramp"], loads=today["monotony"]),
        decoupling=(6, 7, today["efficiency"]),
        goal=GoalAhead(30, today["projection"]),
        priority_week=priority,
        cycle_starts=(DAY - dt.timedelta(20),) if luteal else (),
    )


def allowance(snapshot, policy):
    decision = decide(snapshot, policy)
    loads = [capped(workout, decision.caps, policy)[0].load for workout in WORKOUTS]
    return [-VERDICTS.index(decision.verdict), *loads]


def is_doubted(snapshot, policy):
    return any(seen.doubt == "glitch" for seen in decide(snapshot, policy).signals)


# Only a few values are off at once: with many, nearly every morning would be REST.
departures = st.lists(
    st.sampled_from([(key, value) for key, ladder in LADDERS.items() for value in ladder]),
    max_size=5,
)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(
    departures,
    st.sampled_from([None, "hrv", "resting_hr"]),
    st.sampled_from(ENDINGS),
    st.booleans(),
    st.booleans(),
    st.sampled_from(list(BY_STYLE)),
)
@example([("sleep_hours", 6.2)], None, {}, False, False, "balanced")
@example([("ramp", 9), ("hrv", 51)], None, {}, False, True, "balanced")
def test_a_worse_value_never_gives_a_bolder_call(off, absent, ending, luteal, priority, style):
    today, policy = CALM | dict(off), policy_for("regular", Choices(style))
    today.pop(absent, None)
    for key in today:
        mornings = [morning(today | {key: v}, ending, luteal, priority) for v in LADDERS[key]]
        mornings = [each for each in mornings if not is_doubted(each, policy)]
        for allowed in zip(*(allowance(each, policy) for each in mornings), strict=True):
            assert list(allowed) == sorted(allowed, reverse=True), key
