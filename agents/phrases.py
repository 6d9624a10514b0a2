"""Small pieces of English."""

import datetime as dt
from collections.abc import Sequence

from training.dates import day_and_month

ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
# Messages look for these two in stored sentences, so that a short message never drops them.
SEE_A_DOCTOR = "see a doctor"
ONLY_IF_WELL = "only if you are well"


def signed(number: float, digits: int = 0) -> str:
    rounded = round(number, digits)
    return true_minus(f"{rounded:+.{digits}f}") if rounded else "0"


def true_minus(text: str) -> str:
    return text.replace("-", "−")


def ordinal(number: int) -> str:
    if number <= 10:
        return ORDINALS[number - 1]
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def hours_or_days(hours: int) -> str:
    return f"{hours} h" if hours <= 72 else f"{round(hours / 24)} days"


def day_name(day: dt.date) -> str:
    return f"{day:%a} {day_and_month(day)}"
