"""A decline in words: since when, and what the training was doing."""

from agentlog.content import Sentence
from agents.readiness import wording
from agents.readiness.rules import declines
from agents.readiness.rules.receipts import Receipt

ADVICE = {
    "heavy": "That points to too much training. Rest, sleep and eating enough are what lift it.",
    "usual": "So training alone is an unlikely cause.",
    "light": "So training is an unlikely cause.",
}
OTHER_CAUSES = "Illness, stress, short sleep, alcohol and eating too little can each do this."


def about_training(receipt: Receipt) -> str:
    """With no health data in it, though only a decline gives cause to say it."""
    since = declines.began(receipt.decision.decline)
    if not (found := declines.training_before(receipt.snapshot, since)):
        return f"Your recent training does not show whether it is the cause. {OTHER_CAUSES}"
    kind, share = found
    text = f"Your load as it began was {share:.0%} of what you are used to. {ADVICE[kind]}"
    return text if kind == "heavy" else f"{text} {OTHER_CAUSES}"


def reasoning(receipt: Receipt) -> list[Sentence]:
    trends, snapshot = receipt.decision.decline, receipt.snapshot
    if not trends:
        return []
    said = [
        about_training(receipt),
        "Days stay easy until about three in a row are back to normal.",
    ]
    if not declines.overnight(trends):
        said[1] = "Days stay easy until a check-in says that you feel better."
    elif snapshot.day - declines.began(trends) >= declines.OFFER_AS_NORMAL_AFTER:
        said.append("If your check-ins say that you feel well, this can become your new normal.")
    return [Sentence(text, **wording.tags(trends)) for text in said]
