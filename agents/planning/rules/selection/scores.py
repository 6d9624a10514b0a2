"""How well one workout suits the day, from 0 to 1 on each count."""

from dataclasses import dataclass

from agents.planning.rules.selection.inputs import SelectionInputs
from agents.readiness.rules.caps import capped
from agents.readiness.rules.race_recovery import is_too_much
from agents.readiness.rules.recovery import is_demanding
from training.metrics.workouts import Prescription

WEIGHTS = {
    "readiness": 4,
    "stimulus": 3,
    "phase": 2,
    "time": 1.5,
    "progression": 1,
    "preference": 1,
}
WHY_LOST = {
    "readiness": "today’s call would not allow it",
    "stimulus": "it comes too close to other training",
    "phase": "it does less for this part of your plan",
    "time": "it fits your time less well",
    "progression": "it is not your next step in that series",
    "preference": "you like it less",
    "answers": "of what you have approved and rejected before",
}
EASY = {"recovery": 0.5, "mobility": 0.4}
PHASE_FIT: dict[str | None, dict[str, float]] = {
    None: {
        "endurance": 0.8,
        "long": 0.8,
        "tempo": 0.8,
        "sweet_spot": 0.9,
        "threshold": 0.9,
        "vo2max": 0.8,
    },
    "base": {
        "endurance": 1,
        "long": 1,
        "tempo": 0.8,
        "sweet_spot": 0.8,
        "strength": 0.7,
        "sprint": 0.5,
    },
    "build": {"threshold": 1, "vo2max": 0.9, "sweet_spot": 0.9, "endurance": 0.7, "long": 0.8},
    "peak": {"vo2max": 1, "anaerobic": 0.9, "threshold": 0.9, "endurance": 0.7, "long": 0.6},
    "taper": {"vo2max": 0.7, "endurance": 0.7, "recovery": 0.8},
    "race_week": {"recovery": 1, "mobility": 0.8, "endurance": 0.5},
    "recovery": {"recovery": 1, "mobility": 0.9, "endurance": 0.6},
}


@dataclass(frozen=True)
class Candidate:
    workout: Prescription
    # The same, within the day's caps.
    allowed: Prescription
    scores: dict[str, float]
    # Why it cannot be chosen, whatever it would score.
    ruled_out: str = ""
    # The points that the athlete's accepts and vetoes add or take away.
    lean: int = 0

    @property
    def total(self) -> float:
        """The weighted scores out of 100, plus the lean."""
        weighted = sum(WEIGHTS[name] * score for name, score in self.scores.items())
        return 100 * weighted / sum(WEIGHTS.values()) + self.lean

    def why_it_lost_to(self, winner: "Candidate") -> str:
        if self.ruled_out:
            return self.ruled_out
        gaps = {name: WEIGHTS[name] * (winner.scores[name] - self.scores[name]) for name in WEIGHTS}
        gaps["answers"] = (winner.lean - self.lean) * sum(WEIGHTS.values()) / 100
        worst = max(gaps, key=lambda name: gaps[name])
        return WHY_LOST[worst] if gaps[worst] > 0 else "it scores the same and is heavier"


def score(workout: Prescription, inputs: SelectionInputs) -> Candidate:
    allowed, _ = capped(workout, inputs.caps, inputs.policy)
    if reason := ruled_out(workout, inputs):
        return Candidate(workout, allowed, dict.fromkeys(WEIGHTS, 0.0), reason)
    if workout == inputs.planned and inputs.settled:
        return Candidate(workout, allowed, dict.fromkeys(WEIGHTS, 1.0))
    scores = {
        "readiness": _readiness(workout, allowed),
        "stimulus": _stimulus(workout, inputs),
        "phase": _phase(workout, inputs),
        "time": 1.0 if workout == inputs.planned else workout.minutes / inputs.minutes,
        "progression": _progression(workout, inputs),
        "preference": _preference(workout, inputs),
    }
    return Candidate(workout, allowed, scores)


def ruled_out(workout: Prescription, inputs: SelectionInputs) -> str:
    if not inputs.preferences.allows(workout.sport, inputs.day):
        return f"you have ruled out {workout.sport} today"
    is_planned = inputs.planned and workout.kind == inputs.planned.kind
    # With Train Now, what the athlete has put on the day stays a choice.
    if inputs.preferences.weekdays.bars(workout.kind, inputs.day) and not (
        inputs.place and is_planned
    ):
        which = "long" if workout.kind == "long" else "hard"
        return f"you asked for no {which} sessions on {inputs.day:%A}s"
    if inputs.is_recovering and is_demanding(workout) and not is_planned:
        return "you are still recovering from your last session"
    return "you are still recovering from a race" if is_too_much(workout, inputs.after_race) else ""


def _readiness(workout: Prescription, allowed: Prescription) -> float:
    if allowed == workout:
        return 1.0
    return 0.8 if allowed.kind == workout.kind else 0.0


def _stimulus(workout: Prescription, inputs: SelectionInputs) -> float:
    is_easy, is_planned = workout.kind in EASY, workout == inputs.planned
    if inputs.trained_today and not is_easy and not is_planned:
        return 0.0
    is_hard = workout.is_hard or (workout.kind == "long" and workout.has_efforts)
    is_taxing = is_hard or workout.has_heavy_legs or (inputs.race_next and not is_easy)
    before_key = inputs.key_session_next and not is_planned
    after_hard = inputs.days_since_hard is not None and inputs.days_since_hard <= 1
    return 0.0 if is_taxing and (before_key or after_hard) else 1.0


def _phase(workout: Prescription, inputs: SelectionInputs) -> float:
    planned, fit = inputs.planned, (EASY | PHASE_FIT[inputs.phase]).get(workout.kind, 0.3)
    if planned is None:
        return fit
    if workout == planned:
        return 1.0
    if planned.kind in ("rest", *EASY):
        return 0.9 if workout.kind in EASY else 0.0
    if (workout.kind, workout.sport) == (planned.kind, planned.sport or workout.sport):
        return 0.9
    return 0.5 * fit if workout.load <= planned.load else 0.0


def _progression(workout: Prescription, inputs: SelectionInputs) -> float:
    template = workout.library_workout
    if template is None or not workout.is_hard:
        return 1.0
    wanted = inputs.levels.get((workout.sport, workout.series or workout.kind))
    if wanted is None:
        planned = inputs.planned and inputs.planned.library_workout
        is_alike = planned and (planned.series, planned.kind) == (template.series, workout.kind)
        wanted = planned.level if planned and is_alike else 2
    away = abs(template.level - wanted)
    # Where only a far step of a series fits the time, the nearest is still the best.
    return 0.5**away if template.series else max(0.0, 1 - 0.5 * away)


def _preference(workout: Prescription, inputs: SelectionInputs) -> float:
    template, liked = workout.library_workout, inputs.preferences
    if (template and template.family in liked.disliked) or workout.kind in liked.disliked:
        return 0.0
    # Someone who has offered their own would rather have one of those.
    if template and any((w.sport, w.kind) == (workout.sport, workout.kind) for w in inputs.own):
        return 0.5
    if workout.kind in EASY and liked.recovery:
        return 1.0 if workout.sport in liked.recovery else 0.5
    return 1.0
