"""Taking a new account to the point where it can get its first call."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from agentlog.content import Origin
from agents.feedback import experiments
from athletes import profile
from athletes.consent import set_consent
from athletes.models import Athlete, Measure, Mode, Purpose
from athletes.thresholds import set_threshold


@transaction.atomic
def onboard(
    athlete: Athlete,
    settings: Mapping[str, Any],
    thresholds: Mapping[Measure, float | None],
    origin: Origin,
    *,
    biometrics: bool,
) -> None:
    profile.change_settings(athlete, settings, origin)
    for measure, value in thresholds.items():
        if value is not None:
            set_threshold(athlete, measure, value, athlete.day_at(origin.now), origin)
    set_consent(athlete, Purpose.BIOMETRICS, biometrics, origin)
    set_consent(athlete, Purpose.AUTOMATIC_CHANGES, athlete.mode == Mode.AUTO, origin)
    profile.start_coaching(athlete, origin)
    # A coach may have consented long before they began to train.
    experiments.follow(athlete, origin)
