"""What use of the model cost, at the prices in the settings."""

from django.conf import settings

PRICED_PER = 1_000_000


def cost(model: str, sent: int, received: int) -> float | None:
    """The prices are those of the model that is set now, and say nothing of an earlier one."""
    prices = settings.MODEL_INPUT_PRICE, settings.MODEL_OUTPUT_PRICE
    if prices[0] is None or prices[1] is None or model != settings.MODEL_NAME:
        return None
    return (sent * prices[0] + received * prices[1]) / PRICED_PER


def in_words(*costs: float | None) -> str:
    known = [each for each in costs if each is not None]
    return f"{sum(known):.4f}" if len(known) == len(costs) else "Unknown"
