"""Choosing a day's workout from the library, with a reason for each one that loses."""

from agents.rules.selection.ask import Ask
from agents.rules.selection.ranking import alternatives, rank
from agents.rules.selection.scores import Candidate

__all__ = ["Ask", "Candidate", "alternatives", "rank"]
