"""What became of each file of an import."""

from dataclasses import dataclass, field
from typing import Any

from agentlog.content import Content, Fact, Sentence, public
from agents.rules.phrases import counted, listed
from training.activities import Effect
from training.models import Import

NOUNS = {
    "activities": ("activity", "activities"),
    "wellness": ("day of wellness", "days of wellness"),
    "workouts": ("workout", "workouts"),
}
# An entry names this many files and replaced workouts. The import's page names them all.
MOST_NAMED = 30


@dataclass
class FileReport:
    file: str
    error: str | None = None
    warnings: list[str] = field(default_factory=list)
    added: int = 0
    updated: int = 0
    skipped: int = 0
    # Added or updated, by noun.
    stored: dict[str, int] = field(default_factory=dict)
    replaced: list[str] = field(default_factory=list)

    def count(self, noun: str, effect: Effect) -> None:
        setattr(self, effect, getattr(self, effect) + 1)
        if effect != "skipped":
            self.stored[noun] = self.stored.get(noun, 0) + 1

    @property
    def tally(self) -> str:
        counts = {"added": self.added, "updated": self.updated, "skipped": self.skipped}
        return ", ".join(f"{n} {word}" for word, n in counts.items() if n) or "Nothing imported"

    def as_json(self) -> dict[str, Any]:
        keys = ("file", "error", "warnings", "added", "updated", "skipped")
        return {key: getattr(self, key) for key in keys}


def reports_of(batch: Import) -> list[FileReport]:
    return [FileReport(**row.report) for row in batch.files.order_by("pk")]


def headline(reports: list[FileReport]) -> str:
    totals = {noun: sum(report.stored.get(noun, 0) for report in reports) for noun in NOUNS}
    stored = listed([counted(n, *NOUNS[noun]) for noun, n in totals.items() if n])
    text = f"Imported {stored or 'nothing new'} from {counted(len(reports), 'file')}."
    failed = sum(report.error is not None for report in reports)
    return f"{text} {counted(failed, 'file')} could not be used." if failed else text


def content(batch: Import, *, interrupted: bool) -> Content:
    reports = reports_of(batch)
    summary = headline(reports)
    if interrupted:
        summary += " The import was interrupted: run it again to finish."
    replaced = [line for report in reports for line in report.replaced]
    # An error may quote a cell, so the files are left untagged: for the athlete only.
    files = [Fact(report.file, report.tally, note=report.error or "") for report in reports]
    reasons: list[Sentence] = [public(line) for line in replaced[:MOST_NAMED]]
    return Content(
        public(summary),
        summary,
        seen=tuple(files[:MOST_NAMED]),
        reasoning=tuple(reasons),
        outcome={"import": batch.pk},
    )
