"""The one function that decides. It reads a snapshot and a policy, and nothing else."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from agents.readiness.rules.caps import Cap
from agents.readiness.rules.confidence import Confidence, confidence
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.recovery import LONGEST_HOURS
from agents.readiness.rules.signals import SIGNALS, SYMPTOMS, TRENDS, health, heart, workload
from agents.readiness.rules.signals.base import Level, Observation
from agents.readiness.rules.snapshot import Comeback, Recovery, Snapshot

# Raise this whenever the same snapshot and policy could give another decision.
RULES_VERSION = 4

GOOD_MORNING_CUE = (
    "You look very well recovered. If you like, use the day to work on technique: stay smooth "
    "and relaxed to the very end. The workout stays as planned."
)

Verdict = Literal["GO", "MODIFY", "REST"]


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
        """The strongest first. Symptoms come before any number, and a trend before one night."""
        tipped = [seen for seen in self.signals if seen.tipped]
        return sorted(
            tipped, key=lambda seen: (-seen.level, seen.key not in SYMPTOMS, not seen.since)
        )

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


def decide(snapshot: Snapshot, policy: Policy) -> Decision:
    signals, strain = _observe(snapshot, policy)
    caps = _caps(signals, snapshot, policy)
    tipped = {key for cap in caps for key in cap.signals}
    verdict: Verdict = "GO" if not caps else "REST" if caps[0].kind == "rest" else "MODIFY"
    return Decision(
        verdict,
        tuple(replace(seen, tipped=True) if seen.key in tipped else seen for seen in signals),
        caps,
        confidence(signals, snapshot, policy),
        tuple(health.advice(snapshot.symptoms, snapshot.day, policy)),
        GOOD_MORNING_CUE if _is_very_good(signals, strain, policy) else None,
    )


def _observe(snapshot: Snapshot, policy: Policy) -> tuple[list[Observation], float | None]:
    """The signals, and the heart's strain. The heart and the others bear on one another."""
    found = {
        key: seen for key, signal in SIGNALS.items() if (seen := signal.observe(snapshot, policy))
    }
    of_the_body = [k for k in found if SIGNALS[k].measures or k in TRENDS or k in SYMPTOMS]
    is_well = all(found[key].level < Level.MILD for key in of_the_body)
    night = heart.observe(snapshot, policy, is_all_else_well=is_well)
    if night.is_calm:
        for key in of_the_body:
            found[key] = SIGNALS[key].beside_a_calm_heart(found[key], snapshot, policy)
    found |= {seen.key: seen for seen in night.signals}
    return [found[key] for key in SIGNALS if key in found], night.strain


def _caps(signals: Sequence[Observation], snapshot: Snapshot, policy: Policy) -> tuple[Cap, ...]:
    if stops := _keys(signals, Level.STOP):
        return (Cap("rest", 0, 0, stops),)

    levels = {seen.key: seen.level for seen in signals}
    fading = levels["efficiency"] >= Level.MILD
    # Fading efficiency has a cap of its own and no vote, but still settles a borderline morning.
    readiness = [
        replace(seen, level=Level.SUPPORTING) if fading and seen.key == "efficiency" else seen
        for seen in signals
        if seen.key not in ("illness", "comeback", "recovery", "form")
    ]
    deep = workload.is_deeply_tired(snapshot.fitness_state, policy)
    caps = [
        Cap("illness", 1, 1, ("illness",)) if levels["illness"] else None,
        comeback_cap(snapshot.comeback, policy),
        _readiness_cap(readiness, snapshot.priority_week, policy),
        recovery_cap(snapshot.recovery, snapshot.day),
        Cap("deep_fatigue" if deep else "fatigue", 1, 2, ("form",)) if levels["form"] else None,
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


def _readiness_cap(signals: Sequence[Observation], priority: bool, policy: Policy) -> Cap | None:
    low = _keys(signals, Level.LOW)
    against = low + _keys(signals, Level.MILD)
    votes = {SIGNALS[key].votes_as or key for key in against}
    if low or len(votes) > 1:
        # A priority week is worth one bad night, and not weeks of them.
        if priority and TRENDS.keys().isdisjoint(low):
            return Cap("priority_week", policy.priority_multiplier, None, against)
        return Cap("low_readiness", policy.easy_multiplier, 2, against)

    borderline, supporting = _keys(signals, Level.BORDERLINE), _keys(signals, Level.SUPPORTING)
    if not against and borderline and supporting:
        against = borderline + supporting
    return Cap("dip", policy.shorter_multiplier, None, against) if against else None


def _is_very_good(signals: Sequence[Observation], strain: float | None, policy: Policy) -> bool:
    if any(
        seen.level >= Level.BORDERLINE or seen.doubt == "glitch" or seen.since for seen in signals
    ):
        return False
    if strain is not None:
        return strain <= policy.overnight_very_good
    felt = [seen for seen in signals if seen.key in ("soreness", "fatigue")]
    return all(seen.value == 1 for seen in felt) and any((seen.baseline or 0) > 1 for seen in felt)


def _keys(signals: Sequence[Observation], level: Level) -> tuple[str, ...]:
    return tuple([seen.key for seen in signals if seen.level == level])
