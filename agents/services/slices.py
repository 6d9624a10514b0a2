"""Fetching a few of a service's activities with their files, and storing them."""

import datetime as dt
import hashlib
import io
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Generic, Protocol, TypeVar

from agentlog.content import Origin
from athletes import connections
from athletes.clients.errors import ServiceError, Unavailable
from athletes.models import Connection
from athletes.transactions import AthleteTransaction
from training import activities, undo
from training.files.walk import Span, Walker
from training.models import Recording
from training.readers.records import ActivityRecord
from training.readers.vendors.measures import Measure
from training.scoring import Scorer

SLICE = 10
# One file that never comes must not keep out the activities behind it.
TRIES_FOR_A_FILE = 3


class Listing(Protocol):
    """An activity, as a service's list gives it."""

    @property
    def id(self) -> str: ...
    @property
    def day(self) -> dt.date: ...
    @property
    def has_file(self) -> bool: ...
    @property
    def is_stub(self) -> bool: ...
    def model_dump_json(self, *, exclude_none: bool) -> str: ...


Listed = TypeVar("Listed", bound=Listing)


@dataclass
class Slice(Generic[Listed]):
    """The newest of some days' activities that are new, or have changed since they were read."""

    connection: Connection
    origin: Origin
    # A multisport activity has a recording for each leg.
    fetched: list[tuple[Listed, list[activities.Prepared]]] = field(default_factory=list)
    has_more: bool = False
    # What cut the slice short. It is raised once the rest is safely stored.
    problem: ServiceError | None = None
    stored: list[activities.Stored] = field(default_factory=list)
    # Of those stored: "activities", "stubs" and "without_file".
    tally: Counter[str] = field(default_factory=Counter)

    def listed(self, first: dt.date, last: dt.date) -> Iterable[Listed]:
        """Newest first. No more of it is read than the slice needs."""
        raise NotImplementedError

    def file(self, listed: Listed) -> bytes | None:
        raise NotImplementedError

    def records(self, listed: Listed, in_file: list[ActivityRecord]) -> list[ActivityRecord]:
        """What to store, given whatever could be read from its file."""
        raise NotImplementedError

    def device(self, listed: Listed) -> str:
        raise NotImplementedError

    def fetch(self, first: dt.date, last: dt.date) -> None:
        wanted = list(islice(filter(self._is_wanted, self.listed(first, last)), SLICE + 1))
        self.has_more, scorer = len(wanted) > SLICE, Scorer(self.connection.athlete)
        try:
            for each in wanted[:SLICE]:
                self.fetched.append((each, self._prepared(each, scorer)))
        except ServiceError as problem:
            self.problem, self.has_more = problem, True

    def store(self, tx: AthleteTransaction) -> None:
        scorer = Scorer(tx.athlete)
        # Asked again, since the athlete may have deleted one while its file was on the way.
        for listed, legs in self.fetched:
            for prepared in self._still_wanted(listed, legs):
                stored, recording = activities.store(prepared, scorer), prepared.recording
                undo.keep_recording(stored.activity.pk, recording.fingerprint)
                if stored.effect != "skipped":
                    self.stored.append(stored)
                    self.tally["activities"] += 1
                    self.tally["stubs"] += listed.is_stub and stored.activity.load is None
                    self.tally["without_file"] += listed.has_file and not recording.streams
        if self.fetched:
            read = {listed.id: _digest(listed) for listed, _ in self.fetched}
            connections.remember(self.connection, activities=self._seen | read)

    @property
    def _seen(self) -> dict[str, str]:
        seen: dict[str, str] = self.connection.cursor.get("activities", {})
        return seen

    def _is_wanted(self, listed: Listed) -> bool:
        if (digest := self._seen.get(listed.id)) is None:
            return True
        return digest != _digest(listed) and self._is_stored(self._fingerprint(listed))

    def _still_wanted(
        self, listed: Listed, legs: list[activities.Prepared]
    ) -> list[activities.Prepared]:
        """One that was read before and has no recording now was deleted by the athlete."""
        is_new = listed.id not in self._seen
        return [leg for leg in legs if is_new or self._is_stored(leg.recording.fingerprint)]

    def _is_stored(self, fingerprint: str) -> bool:
        own = Recording.objects.filter(activity__athlete=self.connection.athlete)
        return own.filter(fingerprint=fingerprint).exists()

    def _fingerprint(self, listed: Listed, leg: int = 0) -> str:
        identity = f"{self.connection.source}|{listed.id}{f'|{leg}' if leg else ''}"
        return hashlib.sha256(identity.encode()).hexdigest()

    def _prepared(self, listed: Listed, scorer: Scorer) -> list[activities.Prepared]:
        athlete, source, legs = self.connection.athlete, self.connection.source, []
        for leg, record in enumerate(self.records(listed, self._in_file(listed))):
            fingerprint = self._fingerprint(listed, leg)
            legs.append(activities.prepare(athlete, record, source, fingerprint, scorer))
            legs[-1].recording.device = self.device(listed)
        return legs

    def _in_file(self, listed: Listed) -> list[ActivityRecord]:
        if not (data := listed.has_file and self._download(listed)):
            return []
        files = Walker(today=listed.day).walk(listed.id, io.BytesIO(data), Span())
        contents = (each for found in filter(None, files) for each in found.contents)
        return [record for each in contents for record in each.activities]

    def _download(self, listed: Listed) -> bytes | None:
        try:
            return self.file(listed)
        except Unavailable as problem:
            if problem.retry_after is not None:
                raise
            tries = self.connection.cursor.get("file_tries", {}).get(listed.id, 0) + 1
            connections.remember(self.connection, file_tries={listed.id: tries})
            if tries < TRIES_FOR_A_FILE:
                raise
            return None


def believed(value: float | None, measure: Measure) -> float | None:
    return value if value and measure.quantity.allows(value) else None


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


def _digest(listed: Listing) -> str:
    return hashlib.sha256(listed.model_dump_json(exclude_none=True).encode()).hexdigest()[:8]
