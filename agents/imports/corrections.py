"""Knowing a plan for the correction of an earlier one, and what it no longer has of that."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from athletes.models import Athlete
from training import plan
from training.dates import WEEK
from training.metrics.workouts import Prescription
from training.models import Import, ImportStep, Workout

# Of a plan that was only put on other dates, the share of rows that are still alike.
ALIKE = 0.8


@dataclass(frozen=True)
class Planned:
    """A workout as one sheet gave it."""

    # None until it is stored.
    id: int | None
    date: dt.date
    what: tuple[str, int, str, str]
    # The sheet put it in the place of another.
    replaces: bool

    @classmethod
    def of(cls, id: int | None, date: dt.date, each: Prescription, replaces: bool) -> "Planned":
        return cls(id, date, (each.kind, each.minutes, each.name, each.sport), replaces)


def left_over(athlete: Athlete, new: list[Planned], batch: Import | None = None) -> list[Workout]:
    """What goes when `new` is imported: never what is done, protected or entered by hand."""
    owners = _last_brought_by(athlete)
    ids = {
        pk
        for earlier, old in _sheets_near(athlete, new, batch)
        for pk in _superseded(old, new) - _ids(new)
        if owners[pk] == earlier.pk
    }
    left = list(_imported(athlete).filter(pk__in=ids, protected=False))
    finished = plan.finished(athlete, left) if left else set()
    return [each for each in left if each.pk not in finished]


def dropped_already(new: list[Planned], batch: Import) -> list[Workout]:
    """By a correction that `new` stands in for, so that undoing that one alone brings none back."""
    ids = {
        step.row
        for earlier, old in _sheets_near(batch.athlete, new, batch)
        if _superseded(old, new) == _ids(old)
        for step in earlier.steps.filter(table="workout")
        if "dropped" in step.values
    }
    return list(batch.athlete.workouts.filter(pk__in=ids, cancelled=True, imported_row=""))


def sheets_of(batch: Import) -> defaultdict[str, list[Planned]]:
    """A restored account's workouts have a blank key, since they were never a sheet."""
    sheets = defaultdict(list)
    for step in batch.steps.filter(table="workout").order_by("pk"):
        was, now = step.values["plan"]
        if "dropped" not in step.values:
            date, given = dt.date.fromisoformat(now[0]), Prescription(**now[2])
            _, key = step.values.get("sheet", (None, "the only one"))
            sheets[key].append(Planned.of(step.row, date, given, was not in (None, now)))
    return sheets


def _sheets_near(
    athlete: Athlete, new: list[Planned], batch: Import | None
) -> Iterator[tuple[Import, list[Planned]]]:
    before = _last_brought_by(athlete, but_for=batch)
    on_its_days = _imported(athlete).filter(date__range=_span(new)).values_list("pk", flat=True)
    batches = {before[pk] for pk in {*on_its_days, *_ids(new)} if pk in before}
    for earlier in athlete.imports.filter(pk__in=batches):
        yield from ((earlier, old) for key, old in sheets_of(earlier).items() if key)


def _last_brought_by(athlete: Athlete, but_for: Import | None = None) -> dict[int, int]:
    """By workout, the import that it belongs to."""
    steps = ImportStep.objects.filter(table="workout", batch__athlete=athlete).order_by("pk")
    return dict(steps.exclude(batch=but_for).values_list("row", "batch"))


def _imported(athlete: Athlete) -> QuerySet[Workout]:
    return plan.workouts(athlete).exclude(imported_row="").filter(by_planner=False)


def _superseded(old: list[Planned], new: list[Planned]) -> set[int]:
    """A sheet that begins later, such as next month's or one week's, speaks only for its days."""
    (first, last), (old_first, old_last) = _span(new), _span(old)
    if first > old_last or last < old_first:
        return set()
    if (first < old_first + WEEK or _is_shifted(old, new)) and _is_mostly_met(old, new):
        return _ids(old)
    within = [each for each in old if first <= each.date <= last]
    return _ids(within) if _is_mostly_met(within, new) else set()


def _is_mostly_met(old: list[Planned], new: list[Planned]) -> bool:
    """A correction repeats, replaces or moves most of the first. A second plan does not."""
    both = _ids(old) & _ids(new)
    gone, come = (Counter(each.what for each in rows if each.id not in both) for rows in (old, new))
    met = len(both) + (gone & come).total()
    return 2 * met > len(old) or (2 * met == len(old) <= len(new))


def _is_shifted(old: list[Planned], new: list[Planned]) -> bool:
    in_order = (sorted(rows, key=lambda each: (each.date, each.what)) for rows in (old, new))
    alike = sum(one.what == other.what for one, other in zip(*in_order, strict=False))
    has_changed = _ids([each for each in new if each.replaces]) & _ids(old)
    return bool(has_changed) and alike >= ALIKE * max(len(old), len(new))


def _span(rows: list[Planned]) -> tuple[dt.date, dt.date]:
    return min(each.date for each in rows), max(each.date for each in rows)


def _ids(rows: list[Planned]) -> set[int]:
    return {each.id for each in rows if each.id}
