"""Deciding, from a snapshot and a policy and nothing else.

`decide` words one call. `outcomes` gives the bare result of many, by the same `_judge` and `_caps`.
"""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from agents.readiness.rules.caps import Cap
from agents.readiness.rules.confidence import Confidence, confidence
from agents.readiness.rules.days import Days
from agents.readiness.rules.grids import Floats, known
from agents.readiness.rules.history import History
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.recovery import LONGEST_HOURS
from agents.readiness.rules.signals import SIGNALS, SYMPTOMS, TRENDS, health, heart, workload
from agents.readiness.rules.signals.base import Findings, Level, Observation
from agents.readiness.rules.snapshot import Comeback, Recovery, Snapshot

# Raise this whenever the same snapshot and policy could give another decision.
RULES_VERSION = 4

GOOD_MORNING_CUE = (
    "You look very well recovered. If you like, use the day to work on technique: stay smooth "
    "and relaxed to the very end. The workout stays as planned."
)

Verdict = Literal["GO", "MODIFY", "REST"]
# By the key of each signal that has one, in the order of SIGNALS.
Levels = Mapping[str, int]

OF_THE_HEART = heart.NIGHTS + heart.TRENDS
OF_THE_BODY = [
    key
    for key, signal in SIGNALS.items()
    if (signal.measures or key in TRENDS or key in SYMPTOMS) and key not in OF_THE_HEART
]
# Each has a cap of its own.
WITHOUT_A_VOTE = ("illness", "comeback", "recovery", "form")


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    signals: tuple[Observation, ...]
    caps: tuple[Cap, ...]
    confidence: Confidence
    advice: tuple[str, ...] = ()
    cue: str | None = None

    @property
    def tipped(self) -> list[Observation]:
        tipped = {seen.key: seen for seen in self.signals if seen.tipped}
        levels = {key: seen.level for key, seen in tipped.items()}
        return [tipped[key] for key in _strongest_first(tipped, levels)]

    @property
    def decline(self) -> list[Observation]:
        """The trends that are holding training back."""
        return [seen for seen in self.signals if seen.key in TRENDS and seen.level]

    def agrees_with(self, other: "Decision") -> bool:
        """Wording aside."""
        return self._substance() == other._substance()

    def _substance(self) -> object:
        signals = [(seen.key, seen.level, seen.tipped) for seen in self.signals]
        return self.verdict, self.caps, signals, self.confidence.level


class Outcome(NamedTuple):
    verdict: Verdict
    # The keys of the signals that tipped it, strongest first.
    tipped: tuple[str, ...] = ()


def decide(snapshot: Snapshot, policy: Policy) -> Decision:
    day = Days(History.of(snapshot), policy)
    found, strain = _judge(day)
    levels = {key: each.level for key, each in found.items() if each.level}
    caps = _caps(levels, snapshot, policy)
    outcome = _outcome(caps, levels)
    signals = [seen for key, each in found.items() if (seen := SIGNALS[key].describe(day, each))]
    return Decision(
        outcome.verdict,
        tuple(replace(s, tipped=True) if s.key in outcome.tipped else s for s in signals),
        caps,
        confidence(signals, snapshot, policy),
        tuple(health.advice(snapshot.symptoms, snapshot.day, policy)),
        GOOD_MORNING_CUE if _is_very_good(signals, strain, policy) else None,
    )


def outcomes(history: History, policy: Policy) -> list[Outcome]:
    snapshots, (found, _) = history.snapshots, _judge(Days(history, policy))
    table = np.column_stack([each.levels for each in found.values()])
    results = [Outcome("GO")] * len(snapshots)
    for row in np.flatnonzero(table.max(axis=1) > Level.SUPPORTING).tolist():
        levels = {
            key: level for key, level in zip(found, table[row].tolist(), strict=True) if level
        }
        results[row] = _outcome(_caps(levels, snapshots[row], policy), levels)
    return results


def _judge(days: Days) -> tuple[dict[str, Findings], Floats]:
    """The signals, and the heart's strain. The heart and the others bear on one another."""
    found = {key: each.judge(days) for key, each in SIGNALS.items() if key not in OF_THE_HEART}
    is_well = np.max([found[key].levels for key in OF_THE_BODY], axis=0) < Level.MILD
    night = heart.judge(days, is_well)
    is_calm = night.is_calm
    for key in days.recorded.keys() & OF_THE_BODY:
        found[key] = SIGNALS[key].beside_a_calm_heart(found[key], is_calm, days)
    found |= night.findings
    return {key: found[key] for key in SIGNALS}, night.strain


def _outcome(caps: Sequence[Cap], levels: Levels) -> Outcome:
    if not caps:
        return Outcome("GO")
    named = {key for cap in caps for key in cap.signals}
    tipped = _strongest_first([key for key in levels if key in named], levels)
    return Outcome("REST" if caps[0].kind == "rest" else "MODIFY", tuple(tipped))


def _strongest_first(keys: Iterable[str], levels: Levels) -> list[str]:
    """Symptoms come before any number, and a trend before one night."""
    return sorted(keys, key=lambda key: (-levels[key], key not in SYMPTOMS, key not in TRENDS))


def _caps(levels: Levels, snapshot: Snapshot, policy: Policy) -> tuple[Cap, ...]:
    if stops := _keys(levels, Level.STOP):
        return (Cap("rest", 0, 0, stops),)

    readiness = {key: level for key, level in levels.items() if key not in WITHOUT_A_VOTE}
    # Fading efficiency has a cap of its own and no vote, but still settles a borderline morning.
    if fading := levels.get("efficiency") == Level.MILD:
        readiness["efficiency"] = Level.SUPPORTING
    deep = workload.is_deeply_tired(snapshot.fitness_state, policy)
    caps = [
        Cap("illness", 1, 1, ("illness",)) if "illness" in levels else None,
        comeback_cap(snapshot.comeback, policy),
        _readiness_cap(readiness, snapshot.priority_week, policy),
        recovery_cap(snapshot.recovery, snapshot.day),
        Cap("deep_fatigue" if deep else "fatigue", 1, 2, ("form",)) if "form" in levels else None,
        Cap("efficiency", policy.efficiency_multiplier, None, ("efficiency",)) if fading else None,
    ]
    return tuple(filter(None, caps))


def comeback_cap(comeback: Comeback | None, policy: Policy) -> Cap | None:
    stage = health.stage(comeback, policy)
    return Cap("comeback", *stage, ("comeback",)) if stage else None


def recovery_cap(recovery: Recovery | None, day: dt.date) -> Cap | None:
    if recovery is None:
        return None
    if recovery.hours <= LONGEST_HOURS:
        return Cap("recovery", 1, 2, ("recovery",))
    # As in a planned season, the first fifth of a long recovery from running has no running.
    is_day_off = (day - recovery.after) <= (recovery.last_day - recovery.after) / 5
    return Cap("sore_legs", 0 if is_day_off else 1, 2, ("recovery",))


def _readiness_cap(levels: Levels, priority: bool, policy: Policy) -> Cap | None:
    low = _keys(levels, Level.LOW)
    against = low + _keys(levels, Level.MILD)
    votes = {SIGNALS[key].votes_as or key for key in against}
    if low or len(votes) > 1:
        # A priority week is worth one bad night, and not weeks of them.
        if priority and TRENDS.keys().isdisjoint(low):
            return Cap("priority_week", policy.priority_multiplier, None, against)
        return Cap("low_readiness", policy.easy_multiplier, 2, against)

    borderline, supporting = _keys(levels, Level.BORDERLINE), _keys(levels, Level.SUPPORTING)
    if not against and borderline and supporting:
        against = borderline + supporting
    return Cap("dip", policy.shorter_multiplier, None, against) if against else None


def _is_very_good(signals: Sequence[Observation], strain: Floats, policy: Policy) -> bool:
    if any(
        seen.level >= Level.BORDERLINE or seen.doubt == "glitch" or seen.since for seen in signals
    ):
        return False
    if known(strain):
        return float(strain.item()) <= policy.overnight_very_good
    felt = [seen for seen in signals if seen.key in ("soreness", "fatigue")]
    return all(seen.value == 1 for seen in felt) and any((seen.baseline or 0) > 1 for seen in felt)


def _keys(levels: Levels, level: Level) -> tuple[str, ...]:
    return tuple([key for key, each in levels.items() if each == level])
