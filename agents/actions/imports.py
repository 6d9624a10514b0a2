"""Importing files: in short transactions, so that the good ones land whatever the others do."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import TypeVar

from agentlog.content import Origin
from agentlog.kinds import Kind
from agents.actions import import_report, plan_import
from agents.actions.import_report import FileReport
from athletes import jobs
from athletes.doors import Door, Refused, open_door
from athletes.jobs import JobKind
from athletes.models import Athlete
from training import activities, wellness
from training.models import Import, ImportedFile
from training.readers.files import read_file
from training.readers.records import FileContents, UnreadableFile
from training.scoring import Scorer

SLICE = 100
GIVE_UP_AFTER = dt.timedelta(hours=1)

Item = TypeVar("Item")
# A name, and a way to get the bytes, which raises UnreadableFile if there are none.
File = tuple[str, Callable[[], bytes]]


def import_files(athlete: Athlete, files: Iterable[File], origin: Origin) -> Import:
    with open_door(athlete, origin):
        batch = athlete.imports.create(started_at=origin.now)
        # If this process dies, the job writes the entry for whatever had landed.
        safety_net = jobs.enqueue(
            athlete,
            JobKind.CLOSE_IMPORT,
            key=str(batch.pk),
            cause=Kind.IMPORT.value,
            due_at=origin.now + GIVE_UP_AFTER,
        )
    for name, load in files:
        _FileImport(batch, name, origin).run(load)
    close_import(athlete, batch.pk, origin, interrupted=False)
    safety_net.delete()
    return batch


def close_import(athlete: Athlete, import_id: int, origin: Origin, *, interrupted: bool) -> None:
    with open_door(athlete, origin) as door:
        batch = athlete.imports.get(pk=import_id)
        if interrupted and batch.finished_at:
            return
        batch.finished_at = door.now
        batch.save()
        entry = door.log(Kind.IMPORT, import_report.content(batch, interrupted=interrupted))
        door.reschedule()
        door.queue(JobKind.INPUTS_CHANGED, entry)


class _FileImport:
    def __init__(self, batch: Import, name: str, origin: Origin) -> None:
        self.batch, self.athlete, self.origin = batch, batch.athlete, origin
        self.report = FileReport(name)
        self.row = ImportedFile(batch=batch, position=0)
        # Tomorrow is allowed: the athlete may be travelling east of their time zone.
        self.last_day = self.athlete.day_at(origin.now) + dt.timedelta(1)

    def run(self, load: Callable[[], bytes]) -> None:
        try:
            contents = read_file(load())
            self.report.warnings += contents.warnings
            self.report.skipped += contents.skipped
            self._store_activities(contents)
            self._store_workouts(contents)
            self._store_wellness(contents)
        except (UnreadableFile, Refused) as problem:
            self.report.error = str(problem)
        self._save_report()

    def _store_activities(self, contents: FileContents) -> None:
        records = self._not_in_future(
            list(activities.with_fingerprints(contents.source, contents.activities)),
            lambda pair: activities.local_day(pair[0], self.athlete),
        )
        for part in _slices(records):
            with self._slice():
                scorer = Scorer(self.athlete)
                for record, fingerprint in part:
                    prepared = activities.prepare(
                        self.athlete, record, contents.source, fingerprint, scorer
                    )
                    effect, _ = activities.store(prepared, scorer, self.batch)
                    self.report.count("activities", effect)

    def _store_wellness(self, contents: FileContents) -> None:
        for part in _slices(self._not_in_future(contents.wellness, lambda record: record.date)):
            with self._slice():
                wellness.require_consent(self.athlete)
                for record in part:
                    effect = wellness.merge(self.batch, record.date, contents.source, record.values)
                    self.report.count("wellness", effect)

    def _store_workouts(self, contents: FileContents) -> None:
        by_day = defaultdict(list)
        for record in contents.workouts:
            by_day[record.date].append(record)
        for days in _slices(list(by_day)):
            with self._slice() as door:
                for day in days:
                    for effect, replaced in plan_import.store_day(door, day, by_day[day]):
                        self.report.count("workouts", effect)
                        self.report.replaced += [replaced] if replaced else []

    def _not_in_future(
        self, items: Sequence[Item], day_of: Callable[[Item], dt.date | None]
    ) -> list[Item]:
        days = [day_of(item) for item in items]
        if days and not any(days):
            raise UnreadableFile("The file has no calendar date. Add this activity by hand.")
        if future := [day for day in days if day and day > self.last_day]:
            self.report.warnings.append(
                f"Left out {len(future)} dated in the future, from {min(future)}. "
                "Planned workouts need a “workout” column."
            )
        kept = [item for item, day in zip(items, days, strict=True) if day and day <= self.last_day]
        self.report.skipped += len(items) - len(kept)
        return kept

    @contextmanager
    def _slice(self) -> Iterator[Door]:
        with open_door(self.athlete, self.origin) as door:
            yield door
            self._save_report()

    def _save_report(self) -> None:
        self.row.report = asdict(self.report)
        self.row.save()


def _slices(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[offset : offset + SLICE] for offset in range(0, len(items), SLICE))
