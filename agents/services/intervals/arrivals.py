"""Fetching a few activities with their files, and storing them."""

import datetime as dt
import hashlib
from collections import Counter
from dataclasses import dataclass, field

from agentlog.content import Origin
from agents.services.intervals import records
from agents.services.intervals.client import Client
from agents.services.intervals.replies import Listed
from athletes import connections
from athletes.clients.errors import ServiceError, Unavailable
from athletes.models import Connection
from athletes.transactions import AthleteTransaction
from training import activities, undo
from training.models import Recording
from training.readers.records import ActivityRecord
from training.scoring import Scorer

SLICE = 10
# One file that never comes must not keep out the activities behind it.
TRIES_FOR_A_FILE = 3


@dataclass
class Slice:
    """The newest of some days' activities that are new, or have changed since they were read."""

    connection: Connection
    origin: Origin
    fetched: list[tuple[Listed, activities.Prepared]] = field(default_factory=list)
    has_more: bool = False
    # What cut the slice short. It is raised once the rest is safely stored.
    problem: ServiceError | None = None
    stored: list[activities.Stored] = field(default_factory=list)
    # Of those stored: "activities", "stubs" and "without_file".
    tally: Counter[str] = field(default_factory=Counter)

    def fetch(self, first: dt.date, last: dt.date) -> None:
        athlete, source = self.connection.athlete, self.connection.source
        listed = Client(self.connection, self.origin).activities(first, last)
        wanted, scorer = [each for each in listed if self._is_wanted(each)], Scorer(athlete)
        self.has_more = len(wanted) > SLICE
        try:
            for each in wanted[:SLICE]:
                record = self._from_file(each) or records.summary(each)
                prepared = activities.prepare(
                    athlete, record, source, _fingerprint(source, each), scorer
                )
                prepared.recording.device = records.device(each)
                self.fetched.append((each, prepared))
        except ServiceError as problem:
            self.problem, self.has_more = problem, True

    def store(self, tx: AthleteTransaction) -> None:
        scorer = Scorer(tx.athlete)
        # Asked again, since the athlete may have deleted one while its file was on the way.
        for listed, prepared in self.fetched:
            if not self._is_wanted(listed):
                continue
            stored, recording = activities.store(prepared, scorer), prepared.recording
            undo.keep_recording(stored.activity.pk, recording.fingerprint)
            if stored.effect != "skipped":
                self.stored.append(stored)
                self.tally["activities"] += 1
                self.tally["stubs"] += listed.is_stub and stored.activity.load is None
                self.tally["without_file"] += bool(listed.file_type) and not recording.richness
        if self.fetched:
            read = {listed.id: _digest(listed) for listed, _ in self.fetched}
            connections.remember(self.connection, activities=self._seen | read)

    @property
    def _seen(self) -> dict[str, str]:
        seen: dict[str, str] = self.connection.cursor.get("activities", {})
        return seen

    def _is_wanted(self, listed: Listed) -> bool:
        """One that was read before and has no recording now was deleted by the athlete."""
        if (digest := self._seen.get(listed.id)) is None:
            return True
        own = Recording.objects.filter(activity__athlete=self.connection.athlete)
        return (
            digest != _digest(listed)
            and own.filter(fingerprint=_fingerprint(self.connection.source, listed)).exists()
        )

    def _from_file(self, listed: Listed) -> ActivityRecord | None:
        if not listed.file_type:
            return None
        try:
            data = Client(self.connection, self.origin).file(listed.id)
        except Unavailable as problem:
            if problem.retry_after is not None:
                raise
            tries = self.connection.cursor.get("file_tries", {}).get(listed.id, 0) + 1
            connections.remember(self.connection, file_tries={listed.id: tries})
            if tries < TRIES_FOR_A_FILE:
                raise
            return None
        return records.from_file(listed, data) if data else None


def caveats(tally: Counter[str]) -> list[str]:
    def subject(count: int) -> str:
        return "It" if tally["activities"] == 1 else f"{count} of them"

    said = []
    if stubs := tally["stubs"]:
        said.append(
            f"{subject(stubs)} came through Strava, which lets nothing but the start be passed on, "
            "so the load is unknown. Link your device to intervals.icu directly, or upload the "
            "files here."
        )
    if bare := tally["without_file"]:
        said.append(f"{subject(bare)} had no file that could be read, so the summary was used.")
    return said


def _fingerprint(source: str, listed: Listed) -> str:
    return hashlib.sha256(f"{source}|{listed.id}".encode()).hexdigest()


def _digest(listed: Listed) -> str:
    return hashlib.sha256(listed.model_dump_json(exclude_none=True).encode()).hexdigest()[:8]
