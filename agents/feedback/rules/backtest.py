"""The rules over a history, and what they add up to."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, get_args

from agents.readiness.rules.decide import Verdict, outcomes
from agents.readiness.rules.history import History
from agents.readiness.rules.policy import Policy

DAYS_BEFORE_ILLNESS = 3


class Tested(NamedTuple):
    date: dt.date
    verdict: Verdict
    # The keys of the signals that tipped it, strongest first.
    tipped: tuple[str, ...]
    is_ill: bool


@dataclass(frozen=True)
class Onset:
    """The first day of an illness, and the calls of the days before it, oldest first."""

    date: dt.date
    before: tuple[Tested, ...]

    @property
    def was_eased(self) -> bool:
        """Other than on the way back from an earlier illness, which foretells nothing."""
        return any(set(day.tipped) - {"illness", "comeback"} for day in self.before)


@dataclass(frozen=True)
class Summary:
    days: int
    verdicts: dict[str, int]
    # By signal, the days that it tipped. The most first.
    signals: dict[str, int]
    illnesses: tuple[Onset, ...]

    @property
    def eased(self) -> int:
        return self.days - self.verdicts["GO"]


def backtest(history: Iterable[History], policy: Policy) -> list[Tested]:
    return [
        Tested(snapshot.day, verdict, tipped, snapshot.symptoms.illness is not None)
        for part in history
        for snapshot, (verdict, tipped) in zip(part.snapshots, outcomes(part, policy), strict=True)
    ]


def summarise(days: Sequence[Tested]) -> Summary:
    verdicts = Counter(day.verdict for day in days)
    return Summary(
        days=len(days),
        verdicts={verdict: verdicts[verdict] for verdict in get_args(Verdict)},
        signals=dict(Counter(key for day in days for key in day.tipped).most_common()),
        illnesses=tuple(
            _onset(days, n)
            for n, day in enumerate(days)
            if n and day.is_ill and not days[n - 1].is_ill
        ),
    )


def share_eased_before(days: Sequence[Tested]) -> float:
    """Of the days on which the athlete was well: what an illness has to beat to mean anything."""
    well = [_onset(days, n) for n, day in enumerate(days) if n and not day.is_ill]
    return sum(each.was_eased for each in well) / len(well) if well else 0.0


def _onset(days: Sequence[Tested], place: int) -> Onset:
    return Onset(days[place].date, tuple(days[max(0, place - DAYS_BEFORE_ILLNESS) : place]))
