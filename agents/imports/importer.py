"""Storing what files hold, in short transactions, so that a crash or a bad file loses little."""

import datetime as dt
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from agentlog.content import Origin
from agents.imports import library, plan
from agents.imports.report import MOST_NAMED, FileReport, PassedOver, readable
from agents.phrases import listed
from agents.planning.workouts import Details
from athletes.consent import has_consent
from athletes.jobs import JobKind
from athletes.models import Purpose
from athletes.transactions import AthleteTransaction, atomic_for
from config.pacing import Pace
from training import activities, own_workouts, restoring, undo, wellness
from training.files.sources import Source
from training.files.walk import Found, Span, Walker
from training.models import Import, ImportedFile, Recording
from training.readers.own_export import shapes
from training.readers.plans.options import OPTION_NAMES, PlanOptions
from training.readers.records import FileContents, UnrecognisedFile, WellnessRecord
from training.scoring import Scorer
from training.sports import CYCLING

SLICE = 50
REPORT_EVERY_SECONDS = 0.5

Item = TypeVar("Item")
Write = Callable[[AthleteTransaction], None]


class Importer:
    """Reads and scores with no lock held, and then writes a slice at a time."""

    def __init__(self, batch: Import, origin: Origin, on_progress: Callable[[float], None]) -> None:
        self.batch, self.athlete, self.origin = batch, batch.athlete, origin
        self.on_progress, self.reported_at = on_progress, 0.0
        self.scorer = Scorer(self.athlete)
        # Of the first attempt, so that a resumed one leaves out the same rows.
        self.today = self.athlete.day_at(batch.started_at)
        self.options = PlanOptions.of(batch.plan_options, self.athlete.zone)
        self.may_store_wellness = False
        self.position = self.offset = 0
        self.pace = Pace()
        self.writes: list[Write] = []
        self.reports: dict[int, FileReport] = {}

    def run(self, sources: Sequence[Source]) -> None:
        thresholds = self.scorer.thresholds(self.today, CYCLING)
        walker = Walker(
            self.today,
            self._progress,
            self.batch.position,
            thresholds=thresholds,
            options=self.options,
        )
        sizes = [source.size for source in sources]
        done, total = 0, sum(sizes)
        for source, size in zip(sources, sizes, strict=True):
            self._take_source(source, walker, Span().part(done, size, total))
            done += size
        self._flush()

    def _take_source(self, source: Source, walker: Walker, span: Span) -> None:
        passed_over = PassedOver(readable(source.name))
        for found in source.walk(walker, span):
            if found and found.in_archive and isinstance(found.error, UnrecognisedFile):
                passed_over.add(found.name)
            else:
                passed_over.others += 1
                if found:
                    self._take(found)
            self.position, self.offset = self.position + 1, 0
        # The archive's own line has a position too, whether or not it says anything.
        if not walker.skips() and (report := passed_over.report()):
            self.reports[self.position] = report
        self.position += 1

    def _take(self, found: Found) -> None:
        report = FileReport(readable(found.name), error=str(found.error) if found.error else None)
        if found.error and (option := OPTION_NAMES.get(type(found.error))):
            report.error = f"{found.error} Upload the file by itself to be asked, or use {option}."
        usable = [self._screened(contents, report) for contents in found.contents]
        if self.position == self.batch.position and self.batch.offset:
            report = FileReport(**self.batch.files.get(position=self.position).report)
            self.offset = self.batch.offset
        self.reports[self.position] = report

        writes = chain.from_iterable(
            chain(self._writes(contents, report), self._plan_writes(contents, number, report))
            for number, contents in enumerate(usable)
        )
        for write in islice(writes, self.offset, None):
            self.writes.append(write)
            self.offset += 1
            if len(self.writes) >= SLICE:
                self._flush()
        # A restored account's thresholds are what the next files' steps are measured against.
        if len(self.reports) >= SLICE or any(contents.account for contents in usable):
            self._flush()

    def _screened(self, contents: FileContents, report: FileReport) -> FileContents:
        report.warnings += contents.warnings
        report.skipped += contents.skipped
        days = [activities.local_day(record, self.athlete) for record in contents.activities]
        if days and not any(days):
            report.error = "Without a date it cannot be imported. Add this activity by hand."
        nights = [night.date for night in contents.wellness]
        restored = [activity.date for activity in contents.restored]
        return replace(
            contents,
            restored=self._believable(contents.restored, restored, report),
            activities=self._believable(contents.activities, days, report),
            wellness=self._believable(contents.wellness, nights, report),
        )

    def _writes(self, contents: FileContents, report: FileReport) -> Iterator[Write]:
        source = contents.source
        if contents.account:
            yield partial(self._restore_account, contents.account, report)
        for exported in contents.restored:
            recordings = restoring.prepare(exported)
            # Without the unpacked samples, or a whole slice of them would wait in memory.
            bare = exported.model_copy(update={"recordings": []})
            yield partial(self._restore_activity, bare, recordings, report)
        for record, fingerprint in activities.with_fingerprints(source, contents.activities):
            prepared = activities.prepare(self.athlete, record, source, fingerprint, self.scorer)
            yield partial(self._store_activity, prepared, report)
        for written in contents.written:
            own = own_workouts.scaled(
                own_workouts.prescription_of(written), self.scorer, self.today
            )
            yield partial(library.store, self.batch, own, report)
        for entry in contents.library:
            yield partial(library.restore, self.batch, entry, report)
        for template in contents.templates:
            yield partial(library.restore_template, self.batch, template, report)

        for night in contents.wellness:
            yield partial(self._store_wellness, night, night.source or source, report)

    def _plan_writes(
        self, contents: FileContents, number: int, report: FileReport
    ) -> Iterator[Write]:
        is_restored = contents.source == "soigneur"
        key = "" if is_restored else f"{self.position}.{number}"
        sheet = plan.Sheet(key, contents.workouts, self.scorer)
        report.warnings += [each for each in sheet.assumed if each not in report.warnings]
        for day in sheet.days:
            yield partial(self._store_workouts, sheet, day, report)
        if sheet.days and not (self.options.keep or is_restored):
            yield partial(self._drop_left_over, sheet, report)

    def _store_activity(
        self, prepared: activities.Prepared, report: FileReport, _: AthleteTransaction
    ) -> None:
        stored = activities.store(prepared, self.scorer, self.batch)
        report.count("activities", stored.effect, stored.note)
        if stored.effect != "skipped" and len(report.warnings) < MOST_NAMED:
            report.warnings += activities.what_is_left_out(stored.activity)
        if (again := prepared.recording).pk is None:
            known = stored.activity.recordings.only("pk").filter(fingerprint=again.fingerprint)[0]
            given = {name: getattr(again, name) for name in activities.AMENDABLE}
            filled = {name: v for name, v in given.items() if v not in (None, "", "other")}
            undo.note_repeat(self.batch, known, filled)

    def _restore_account(
        self, account: shapes.Account, report: FileReport, tx: AthleteTransaction
    ) -> None:
        if restored := restoring.store_account(self.batch, account):
            report.count("settings", "updated", f"Restored your {listed(restored)}.")
            self.scorer = Scorer(self.athlete)
            tx.enqueue_once(JobKind.THRESHOLDS_CHANGED)

    def _restore_activity(
        self,
        exported: shapes.Activity,
        recordings: list[Recording],
        report: FileReport,
        _: AthleteTransaction,
    ) -> None:
        effect = restoring.store_activity(self.batch, exported, recordings, self.scorer)
        report.count("activities", effect)

    def _store_workouts(
        self, sheet: plan.Sheet, day: dt.date, report: FileReport, tx: AthleteTransaction
    ) -> None:
        for effect, replaced in plan.store_day(tx, self.batch, sheet, day):
            report.count("workouts", effect, replaced)

    def _drop_left_over(
        self, sheet: plan.Sheet, report: FileReport, tx: AthleteTransaction
    ) -> None:
        for workout in plan.drop_left_over(tx, self.batch, sheet):
            report.count_removed(f"{Details.of(workout)} is no longer in the plan.")

    def _store_wellness(
        self, night: WellnessRecord, source: str, report: FileReport, _: AthleteTransaction
    ) -> None:
        if self.may_store_wellness:
            report.count("wellness", wellness.merge(self.batch, night.date, source, night.values))
        else:
            report.error = str(wellness.NoConsent())

    def _believable(
        self, items: Sequence[Item], days: Sequence[dt.date | None], report: FileReport
    ) -> list[Item]:
        # Tomorrow is allowed: the athlete may be travelling east of their time zone.
        last = self.today + dt.timedelta(1)
        if future := [day for day in days if day and day > last]:
            report.warnings.append(
                f"Left out {len(future)} dated in the future, from {min(future)}."
            )
        kept = [item for item, day in zip(items, days, strict=True) if day and day <= last]
        report.skipped += len(items) - len(kept)
        return kept

    def _flush(self) -> None:
        with self.pace, atomic_for(self.athlete, self.origin) as tx:
            self.scorer = Scorer(self.athlete)
            self.may_store_wellness = has_consent(self.athlete, Purpose.BIOMETRICS)
            for write in self.writes:
                write(tx)
            self.batch.files.filter(position__in=self.reports).delete()
            ImportedFile.objects.bulk_create(
                ImportedFile(batch=self.batch, position=position, report=asdict(report))
                for position, report in self.reports.items()
            )
            self.batch.position, self.batch.offset = self.position, self.offset
            self.batch.save(update_fields=["position", "offset"])
        self.writes = []
        # The file in hand may have more to store, so its report is saved again next time.
        self.reports = {n: report for n, report in self.reports.items() if n == self.position}
        self._progress(self.batch.progress)

    def _progress(self, fraction: float) -> None:
        self.batch.progress = max(self.batch.progress, fraction)
        if time.monotonic() - self.reported_at >= REPORT_EVERY_SECONDS:
            self.reported_at = time.monotonic()
            self.batch.save(update_fields=["progress"])
            self.on_progress(self.batch.progress)
