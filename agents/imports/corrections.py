"""Knowing a plan for the correction of an earlier one, and what it no longer has of that."""

import datetime as dt
from collections import Counter, defaultdict
from dataclasses import dataclass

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
    first, last = _span(new)
    imported = plan.workouts(athlete).exclude(imported_row="").filter(by_planner=False)
    steps = ImportStep.objects.filter(table="workout", batch__athlete=athlete).order_by("pk")
    # Whichever import last brought a workout is the one that it belongs to.
    owners = dict(steps.values_list("row", "batch"))
    before = dict(steps.exclude(batch=batch).values_list("row", "batch"))
    nearby = {*imported.filter(date__range=(first, last)).values_list("pk", flat=True), *_ids(new)}
    ids: set[int] = set()
    for earlier in athlete.imports.filter(pk__in={before[pk] for pk in nearby if pk in before}):
        for key, old in sheets_of(earlier).items():
            gone = _superseded(old, new) - _ids(new) if key else set()
            ids |= {pk for pk in gone if owners[pk] == earlier.pk}
    left = list(imported.filter(pk__in=ids, protected=False))
    finished = plan.finished(athlete, left) if left else set()
    return [each for each in left if each.pk not in finished]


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
