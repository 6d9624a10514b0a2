"""What the log says about the choice of a workout."""

from agentlog.content import Content, Fact, statement
from agents.planning.rules import selection
from agents.planning.rules.selection import Candidate
from agents.readiness.rules.receipts import Receipt
from training.metrics.workouts import Prescription

ALTERNATIVES = 3
ASKED_BY = {"morning": "The morning run asked", "train_now": "You asked, with Train Now"}


def titled(workout: Prescription) -> str:
    return f"{workout} “{workout.name}”" if workout.name else str(workout)


def _about_answers(ranked: list[Candidate]) -> list[str]:
    raised = [c.workout.name for c in ranked if c.lean > 0]
    lowered = [c.workout.name for c in ranked if c.lean < 0]
    return [
        f"Marked {way} for what you have {verb} before: {', '.join(f'“{n}”' for n in names)}."
        for way, verb, names in (("up", "approved", raised), ("down", "rejected", lowered))
        if names
    ]


def content_of(ranked: list[Candidate], asked_by: str, receipt: Receipt) -> Content:
    winner, losers = ranked[0], selection.alternatives(ranked, ALTERNATIVES)
    template = winner.allowed.library_workout
    marks = ", ".join(f"{name} {score:.0%}" for name, score in winner.scores.items())
    seen = [
        Fact(
            titled(winner.allowed),
            f"{winner.total:.0f} points",
            note=f"Chosen: {marks}.",
            biometric=False,
        )
    ]
    seen += [
        Fact(
            titled(c.workout),
            f"{c.total:.0f} points",
            note=f"Lost because {c.why_it_lost_to(winner)}.",
            biometric=False,
        )
        for c in losers
    ]
    return statement(
        f"Chose {titled(winner.allowed)}.",
        *([template.purpose] if template else []),
        *(["It is from your own library."] if winner.allowed.written else []),
        *(
            [f"Today’s call eases it from {winner.workout}."]
            if winner.allowed != winner.workout
            else []
        ),
        *_about_answers(ranked),
        seen=tuple(seen),
        steps=(
            ASKED_BY[asked_by],
            f"Took the day’s call: {receipt.decision.verdict}",
            f"Scored {len(ranked)} workouts",
        ),
        outcome={
            "asked_by": asked_by,
            "winner": winner.allowed.as_json(),
            "uncapped": winner.workout.as_json(),
            "allowed": [c.allowed.as_json() for c in losers if c.scores["readiness"]],
            "alternatives": [
                {**c.workout.as_json(), "lost_because": c.why_it_lost_to(winner)} for c in losers
            ],
        },
    )
