"""What became of each file of an import."""

from dataclasses import dataclass, field
from typing import Any

from agentlog.content import Content, Fact, public
from agents.phrases import counted, listed
from training.activities import Effect
from training.models import Import

NOUNS = {
    "activities": ("activity", "activities"),
    "wellness": ("day of wellness", "days of wellness"),
    "workouts": ("workout", "workouts"),
    "library": ("library workout", "library workouts"),
    "templates": ("template", "templates"),
    "settings": ("file of settings", "files of settings"),
}
# How many files an entry names, and how many replacements a file's report does.
MOST_NAMED = 30


@dataclass
class FileReport:
    file: str
    error: str | None = None
    warnings: list[str] = field(default_factory=list)
    added: int = 0
    updated: int = 0
    skipped: int = 0
    # Workouts of an earlier sheet that its correction no longer has.
    removed: int = 0
    # Added or updated, by noun.
    stored: dict[str, int] = field(default_factory=dict)
    replaced: list[str] = field(default_factory=list)
    is_note: bool = False

    def count(self, noun: str, effect: Effect, note: str | None = None) -> None:
        if note and len(self.replaced) < MOST_NAMED:
            self.replaced.append(note)
        setattr(self, effect, getattr(self, effect) + 1)
        if effect != "skipped":
            noun = "repeats" if (noun, effect) == ("activities", "updated") else noun
            self.stored[noun] = self.stored.get(noun, 0) + 1

    def count_removed(self, note: str) -> None:
        self.removed += 1
        self.replaced = [*self.replaced, note][:MOST_NAMED]

    @property
    def tally(self) -> str:
        counts = {"added": self.added, "updated": self.updated, "skipped": self.skipped}
        counts["removed"] = self.removed
        return ", ".join(f"{n} {word}" for word, n in counts.items() if n) or (
            "" if self.is_note else "Nothing imported"
        )

    def as_json(self) -> dict[str, Any]:
        keys = ("file", "error", "warnings", "added", "updated", "skipped")
        return {key: getattr(self, key) for key in keys} | (
            {"removed": self.removed} if self.removed else {}
        )


def reports_of(batch: Import) -> list[FileReport]:
    return [FileReport(**row.report) for row in batch.files.order_by("position")]


@dataclass
class PassedOver:
    """An account archive is mostly photos and settings, which get one line between them."""

    archive: str
    count: int = 0
    examples: list[str] = field(default_factory=list)
    others: int = 0

    def add(self, path: str) -> None:
        self.count += 1
        self.examples = [*self.examples, readable(path.rpartition("/")[2])][:3]

    def report(self) -> FileReport | None:
        if not self.others:
            return FileReport(
                self.archive, "It holds no activities, wellness or plan that we know."
            )
        if not self.count:
            return None
        note = f"Passed over {counted(self.count, 'file')} of other sorts, such as "
        return FileReport(self.archive, warnings=[f"{note}{listed(self.examples)}."], is_note=True)


def readable(name: str) -> str:
    """File names can hold anything, including what neither a database nor a terminal should get."""
    return "".join(each if each.isprintable() else "?" for each in name[-300:])


def stored(reports: list[FileReport]) -> str:
    totals = {noun: sum(report.stored.get(noun, 0) for report in reports) for noun in NOUNS}
    return listed([counted(n, *NOUNS[noun]) for noun, n in totals.items() if n]) or "nothing new"


def headline(reports: list[FileReport]) -> str:
    files = sum(not report.is_note for report in reports)
    text = f"Imported {stored(reports)} from {counted(files, 'file')}."
    if merged := sum(report.stored.get("repeats", 0) for report in reports):
        text += f" {counted(merged, 'recording')} updated an activity that was already there."
    if removed := sum(report.removed for report in reports):
        text += f" Took {counted(removed, 'workout')} of an earlier import off the plan."
    failed = sum(report.error is not None for report in reports)
    return f"{text} {counted(failed, 'file')} could not be used." if failed else text


def content(batch: Import, reports: list[FileReport]) -> Content:
    reports = sorted(reports, key=lambda report: not report.error)
    summary = headline(reports)
    if batch.interrupted:
        summary += " The import was interrupted: run it again to finish."
    replaced = [line for report in reports for line in report.replaced]
    # An error may quote a cell, so the files are left untagged: for the athlete only.
    files = [Fact(report.file, report.tally, note=report.error or "") for report in reports]
    return Content(
        public(summary),
        summary,
        seen=tuple(files[:MOST_NAMED]),
        reasoning=tuple(map(public, replaced[:MOST_NAMED])),
        outcome={"import": batch.pk},
    )
