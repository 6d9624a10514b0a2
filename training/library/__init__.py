"""The workout library: templates, the sessions scaled from them, and an athlete's targets."""

from training.library.catalogue import (
    EQUIPMENT,
    SPORTS,
    STAND_INS,
    TEMPLATES,
    Template,
    progression,
    series,
)
from training.library.pacing import paced, paced_like
from training.library.steps import Exercise, Session, Step
from training.library.targeting import Targets, targets, zone
from training.library.variations import find, session
