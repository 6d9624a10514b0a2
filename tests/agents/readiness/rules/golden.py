"""Receipts that today's rules must answer alike.

Renew them with `python -m tests.agents.readiness.rules.golden`.
"""

import datetime as dt
import json
import sys
from dataclasses import replace
from pathlib import Path

from agents.readiness.rules import receipts
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals import SIGNALS
from agents.readiness.rules.signals.base import Observation
from agents.readiness.rules.snapshot import Comeback, GoalAhead, Outage, Recovery, Series
from agents.readiness.rules.tipping_points import tipping_points
from tests.agents.readiness.rules.snapshots import DAY, fitness_state, snapshot
from training.metrics.symptoms import Illness, Symptoms

PATH = Path(__file__).with_suffix(".jsonl")
USUAL = {"hrv": 60, "hrv_sdnn": 90, "resting_hr": 50, "sleep_hours": 7.5, "readiness": 80}
EVEN_WEEK = (60, 70, 60, 50, 60, 70, 50)


def morning(nights=None, *, history=10, **parts):
    """`nights` gives each measure's latest values, which follow `history` ordinary ones."""
    wellness = {}
    for key, latest in (nights or {}).items():
        ordinary = range(history if key in USUAL else 0)
        earlier = [round(USUAL[key] * (1 + 0.04 * (n % 5 - 2)), 1) for n in ordinary]
        wellness[key] = Series("csv", tuple(map(_number, [*earlier, *latest])))
    return replace(snapshot(**parts), wellness=wellness)


def _number(value):
    return None if value is None else float(value)


def ill(**details):
    return Symptoms(Illness(DAY, DAY, "check_in", **details))


def borderline(day=None, **parts):
    return morning({"temperature": [0.6], **(day or {})}, **parts)


SCENES = {
    "no data": morning(),
    "a bad night": morning({"hrv": [36], "resting_hr": [60]}),
    "two very bad nights": morning({"hrv": [20, 20], "resting_hr": [70, 70]}),
    "low HRV, calm heart rate": morning({"hrv": [40], "resting_hr": [49]}),
    "a missing night": morning({"hrv": [None]}),
    "the evening before": morning({"hrv": [None]}, night_is_over=False),
    "no baseline": morning({"hrv": [30], "sleep_hours": [4], "readiness": [20]}, history=3),
    "a better level": morning({"resting_hr": [40] * 9 + [46]}, history=21),
    "a decline": morning({"hrv": [42] * 9, "resting_hr": [58] * 9}, history=21),
    "a smaller decline, lasting": morning({"resting_hr": [55.5] * 13}, history=21),
    "a decline, lifting": morning({"resting_hr": [60] * 9 + [50] * 2}, history=21),
    "a glitch": morning({"hrv": [60], "resting_hr": [75]}),
    "a glitch, repeated": morning({"hrv": [60, 60], "resting_hr": [75, 75]}),
    "a short night, calm heart": morning({"hrv": [60], "sleep_hours": [5]}),
    "days of soreness": morning({"soreness": [2] * 7 + [4] * 3 + [None]}),
    "days of exhaustion": morning({"fatigue": [5] * 3}),
    "late in a cycle": morning({"temperature": [0.8]}, cycle_starts=(DAY.replace(month=2, day=9),)),
    "two mild signals": morning({"soreness": [4], "fatigue": [4]}),
    "sore as usual": morning({"soreness": [4] * 9}),
    "a priority week": morning({"fatigue": [5]}, priority_week=True),
    "rest mode": morning({"rest_mode": [1]}),
    "a stressful day": borderline({"day_stress": [30] * 9 + [55]}),
    "a stressful day, and nothing else": morning({"day_stress": [30] * 9 + [90], "hrv": [60]}),
    "hours of stress": borderline({"stressed_minutes": [60] * 9 + [240]}),
    "an empty battery": borderline({"body_battery": [18]}),
    "a battery that is always empty": borderline({"body_battery": [8] * 9 + [18]}),
    "a long nap": borderline({"nap_minutes": [90]}),
    "a daily nap": borderline({"nap_minutes": [90] * 9}),
    "a nap after a short night": borderline({"nap_minutes": [90], "sleep_hours": [6.4]}),
    "a cold": morning(symptoms=ill(fever=False)),
    "a fever": morning(symptoms=ill(fever=True)),
    "ill, fever unknown": morning(symptoms=ill()),
    "a red flag": morning(symptoms=ill(fever=False, red_flags=("chest_pain",))),
    "a niggle": morning(symptoms=Symptoms(pain="niggle")),
    "sharp pain": morning(symptoms=Symptoms(pain="acute")),
    "back from illness": morning(comeback=Comeback("illness", 0, "check_in")),
    "back from a cold": morning(comeback=Comeback("mild_illness", 0, "check_in")),
    "after a big day": morning(recovery=Recovery(DAY - dt.timedelta(1), 72, 189, 46, "more")),
    "after a marathon": morning(recovery=Recovery(DAY - dt.timedelta(1), 360, 280, 0, "race")),
    "back from a short break": morning(comeback=Comeback("short_break", 0, "activities", 9)),
    "back from a break": morning(comeback=Comeback("break", 0, "activities")),
    "deep fatigue": morning(fitness_state=replace(fitness_state(-55), forms=(-40, -50, -55))),
    "an unsettled estimate": morning(fitness_state=fitness_state(-40, days=5, basis="estimated")),
    "an outage": morning(
        fitness_state=fitness_state(), outages=(Outage("stale", "Oura", "oura_api", None, ""),)
    ),
}
# These also give a receipt on each side of every flip, so that a line cannot move unnoticed.
WITH_EDGES = {
    **{f"usual {key}": morning({key: [value]}) for key, value in USUAL.items()},
    "warm": morning({"temperature": [0.9]}),
    "sore": morning({"soreness": [4]}),
    "weary": morning({"fatigue": [4]}),
    "tired legs": morning(fitness_state=fitness_state(-35)),
    "fading": morning(decoupling=(6.0, 7.0, 8.0), days_since_steady_ride=2),
    "a steep ramp": borderline(fitness_state=fitness_state(ramp=9)),
    "a monotonous week": borderline(fitness_state=fitness_state(loads=EVEN_WEEK)),
    "on course": borderline(fitness_state=fitness_state(), goal=GoalAhead(40, 55.5)),
}


def scenes():
    yield from (SCENES | WITH_EDGES).items()
    for name, scene in WITH_EDGES.items():
        for point in tipping_points(receipts.issue(receipts.Inputs(scene, Policy()))):
            seen = point.seen
            if isinstance(point.value, float) and (seen.tipped or seen.key in scene.wellness):
                step = 10 ** -SIGNALS[seen.key].range.digits
                short = round(
                    point.value - step if point.value > seen.value else point.value + step, 1
                )
                for value in (short, point.value):
                    yield (
                        f"{name}, {seen.key} {value:g}",
                        SIGNALS[seen.key].with_number(scene, seen, value),
                    )


def load(path=PATH):
    """By name. The first line holds what every receipt shares."""
    shared, *rows = map(json.loads, path.read_text().splitlines())
    return {row.pop("name"): shared | row for row in rows}


def renew(path=PATH):
    before = load(path) if path.exists() else {}
    if changed := [name for name, stored in before.items() if receipts.replay(stored) == "differs"]:
        sys.exit(f"Raise RULES_VERSION first. These are decided differently: {'; '.join(changed)}")
    issued = {name: receipts.issue(receipts.Inputs(scene, Policy())) for name, scene in scenes()}
    shared = receipts.to_json(issued["no data"])
    rows = [{key: shared[key] for key in ("format", "rules_version", "policy")}]
    rows += [{"name": name, **_brief(receipt)} for name, receipt in issued.items()]
    path.write_text("".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows))


def _brief(receipt):
    """Without wording, which a replay does not compare."""
    decision = receipt.decision
    signals = (Observation(s.key, level=s.level, tipped=s.tipped) for s in decision.signals)
    confidence = replace(decision.confidence, reason="")
    bare = replace(decision, signals=tuple(signals), confidence=confidence, advice=(), cue=None)
    return receipts.RECEIPT.dump_python(
        replace(receipt, decision=bare),
        mode="json",
        include={"snapshot", "decision"},
        exclude_defaults=True,
    )


if __name__ == "__main__":
    renew()
