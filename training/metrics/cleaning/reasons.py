"""Why a part of a recording is left out. The keys are stored, so they never change."""

from typing import NamedTuple, TypedDict

TRIMMED = "trimmed"


class Reason(NamedTuple):
    label: str
    why: str


REASONS = {
    TRIMMED: Reason("Trimmed", "You cut this off."),
    "motorised": Reason("Under motor power", "A motor did the work, so it brings no load."),
    "vehicle": Reason(
        "In a vehicle", "The speed is more than you could have held by your own effort."
    ),
    "lift": Reason("On a lift", "The altitude rose faster than anyone can climb."),
    "standing_still": Reason(
        "Standing still", "Nothing shows any movement or effort, as if it was left recording."
    ),
    "impossible_speed": Reason(
        "Impossible speed",
        "It is faster than anyone runs, so the GPS was wrong or this was another sport. "
        "The time still counts.",
    ),
    "faulty_pulse": Reason(
        "Faulty heart rate", "The reading stuck, or went over 220 bpm. The time still counts."
    ),
    "stuck_power": Reason(
        "Stuck power",
        "The meter repeated one figure, which the rest of the ride does not bear out.",
    ),
    "impossible_power": Reason(
        "Impossible power",
        "It is a lone spike, more than anyone can hold, or far more than your pulse shows.",
    ),
    "dead_meter": Reason(
        "Dead power meter", "It read 0 W while you rode on. The time still counts."
    ),
}


class LeftOut(TypedDict):
    reason: str
    seconds: int
    # From and to, in recorded seconds. There are none where only a summary gave it away.
    stretches: list[list[int]]
    # The athlete has said that it counts after all.
    counted: bool


def described(part: LeftOut) -> str:
    reason = REASONS[part["reason"]]
    return f"Left out {duration(part['seconds'])}: {reason.label.lower()}. {reason.why}"


def duration(seconds: int) -> str:
    if seconds < 120:
        return f"{seconds} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return " ".join(f"{n} {unit}" for n, unit in ((hours, "h"), (minutes, "min")) if n)
