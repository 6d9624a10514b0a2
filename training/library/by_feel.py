"""A session that the athlete does not steer, such as a club ride: one step, done as it comes."""

import re
from dataclasses import dataclass
from functools import lru_cache

from training.library.catalogue import Template
from training.library.steps import Session, Step
from training.metrics.prescribed import rpe_at
from training.sports import get_sport

FAMILY = "as_it_comes"
# The sport, the kind and the intensity factor in percent: "as_it_comes+cycling+long+75".
KEY = re.compile(rf"{FAMILY}\+(\w{{1,28}})\+(\w{{1,14}})\+([1-9]\d|1[0-4]\d)")
LEAST_PERCENT, MOST_PERCENT = 10, 149


def key_of(sport: str, kind: str, intensity: float) -> str:
    percent = min(max(round(100 * intensity), LEAST_PERCENT), MOST_PERCENT)
    return f"{FAMILY}+{sport}+{kind}+{percent}"


@dataclass(frozen=True)
class OneStep:
    step: Step
    intensity: float

    def fitted(self, seconds: int) -> Session:
        return Session((self.step.lasting(seconds),), (), seconds / 36 * self.intensity**2)


@lru_cache(maxsize=1024)
def template(sport: str, kind: str, percent: int) -> Template:
    intensity = percent / 100
    # A swim's load is the cube of its speed, and any other the square of its effort.
    effort = round(intensity ** (2 / 3), 2) if get_sport(sport).under_water else intensity
    rpe = round(rpe_at(intensity))
    felt = (max(rpe - 1, 1), min(rpe + 1, 10))
    step = Step("As it comes", 0, effort, effort, "work", felt, by_feel=True)
    return Template(
        key=key_of(sport, kind, intensity),
        name=step.label,
        sport=sport,
        kind=kind,
        level=1,
        min_minutes=1,
        max_minutes=24 * 60,
        purpose="One of your weekly commitments: do it as usual, and the plan works round it.",
        recipe=OneStep(step, intensity),
    )
