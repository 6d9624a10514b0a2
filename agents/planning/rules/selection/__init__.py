"""Choosing a day's workout from the library, with a reason for each one that loses."""

from agents.planning.rules.selection.inputs import SelectionInputs
from agents.planning.rules.selection.ranking import alternatives, rank
from agents.planning.rules.selection.scores import Candidate
