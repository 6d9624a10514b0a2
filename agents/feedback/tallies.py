"""Acceptance, adherence and thumbs. They come from rows alone, so no entry is decrypted."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass

from agents.models import Change
from athletes.models import Athlete
from training import plan

# With fewer cases than this, a share or an average is mostly chance.
ENOUGH = 10


@dataclass(frozen=True)
class Share:
    count: int
    of: int

    @property
    def percent(self) -> float | None:
        """None if there are too few to mean anything."""
        return 100 * self.count / self.of if self.of >= ENOUGH else None


@dataclass(frozen=True)
class Acceptance:
    """Each of Soigneur's changes to a workout is counted once."""

    accepted: int = 0
    rejected: int = 0
    # Accepted at first.
    undone: int = 0
    unanswered: int = 0
    waiting: int = 0
    superseded: int = 0
    automatic_kept: int = 0
    automatic_undone: int = 0

    @property
    def share(self) -> Share:
        """Of the proposals that were answered."""
        return Share(self.accepted, self.accepted + self.rejected + self.undone)

    @property
    def automatic_share(self) -> Share:
        return Share(self.automatic_kept, self.automatic_kept + self.automatic_undone)


@dataclass(frozen=True)
class Adherence:
    done: int
    skipped: int
    # Missed, or only unsynced.
    unknown: int

    @property
    def share(self) -> Share:
        return Share(self.done, self.done + self.skipped + self.unknown)


@dataclass(frozen=True)
class Thumbs:
    up: int
    down: int

    @property
    def share(self) -> Share:
        return Share(self.up, self.up + self.down)


def acceptance(athlete: Athlete, first: dt.date, last: dt.date) -> Acceptance:
    changes = athlete.changes.filter(day__range=(first, last), undoes=None)
    endings = Counter(map(_ending, changes.select_related("entry", "undone_by")))
    return Acceptance(**{ending: count for ending, count in endings.items() if ending})


def adherence(athlete: Athlete, first: dt.date, last: dt.date, *, today: dt.date) -> Adherence:
    """Of the workouts as they finally stood. One that is still to do is not counted."""
    span = plan.span(athlete, first, last)
    due = [workout for workout in span.workouts if workout.minutes]
    left = [workout for workout in due if workout.pk not in span.done]
    return Adherence(
        done=len(due) - len(left),
        skipped=sum(workout.pk in span.finished for workout in left),
        unknown=sum(workout.pk not in span.finished and workout.date < today for workout in left),
    )


def thumbs(athlete: Athlete, first: dt.date, last: dt.date) -> Thumbs:
    ratings = athlete.ratings.filter(entry__about__range=(first, last))
    counts = Counter(ratings.values_list("is_up", flat=True))
    return Thumbs(counts[True], counts[False])


def _ending(change: Change) -> str | None:
    """A field of Acceptance, or None for advice that the athlete took up themselves."""
    if change.was_automatic:
        return "automatic_undone" if change.is_undone else "automatic_kept"
    endings: dict[str, str] = {
        Change.State.APPROVED: "undone" if change.is_undone else "accepted",
        Change.State.REJECTED: "rejected",
        Change.State.EXPIRED: "unanswered",
        Change.State.PENDING: "waiting",
        Change.State.SUPERSEDED: "superseded",
    }
    return endings.get(change.state)
