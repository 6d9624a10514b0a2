"""What Soigneur may ask, and the one-tap answers. Topics and answers are stored keys."""

from typing import NamedTuple

ABSENCE, NOT_SYNCING = "absence", "not_syncing"


class QuestionText(NamedTuple):
    question: str
    # By key, what each button says.
    answers: dict[str, str]


QUESTIONS = {
    "cause": QuestionText(
        "Is your device or medication new?", {"new": "Yes, it is new", "same": "No, nothing is new"}
    ),
    "illness": QuestionText(
        "Do you feel ill?",
        {"tired": "No, just tired", "ill": "Ill, no fever", "fever": "Ill, with fever or aches"},
    ),
    "new_normal": QuestionText(
        "Is this your new normal?",
        {"new": "Yes, make it my normal", "same": "No, keep the old one"},
    ),
    ABSENCE: QuestionText(
        "Are you ill, away or resting, or is your training not syncing?",
        {
            "away": "Away",
            "resting": "Resting",
            NOT_SYNCING: "Training, but not syncing",
            "ill": "Ill, no fever",
            "fever": "Ill, with fever or aches",
        },
    ),
}
