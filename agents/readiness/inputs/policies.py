"""An athlete's policy, and the one that runs in its shadow."""

from agents.readiness.rules.policy import Policy
from agents.readiness.rules.sensitivity import Choices, policy_for
from athletes.models import Athlete


def choices_of(athlete: Athlete) -> Choices:
    return Choices(athlete.style, athlete.form_threshold, athlete.tuning)


def policy_of(athlete: Athlete, choices: Choices | None = None) -> Policy:
    return policy_for(athlete.experience, choices or choices_of(athlete))


def shadow_policy_of(athlete: Athlete) -> Policy | None:
    return policy_of(athlete, Choices(**athlete.shadow)) if athlete.shadow else None
