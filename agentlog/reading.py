"""The one way to read an entry: pages, search, email and commands all come through `read`."""

import datetime as dt
import zlib
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any

from cryptography.fernet import InvalidToken
from django.core.exceptions import ObjectDoesNotExist
from pydantic import TypeAdapter

from agentlog import hashing, kinds, renumbering
from agentlog.content import (
    Actor,
    BriefDocument,
    Content,
    Document,
    Fact,
    Sentence,
    public,
    statement,
)
from agentlog.models import AgentLogEntry
from agentlog.writing import DOCUMENT
from config.encryption import decrypt


@dataclass(frozen=True)
class Audience:
    is_owner: bool = False
    biometrics: bool = False
    # Whatever is tagged with sources is withheld unless each of them is allowed.
    allows_source: Callable[[str], bool] = lambda source: True
    # The kinds of entry that a timeline lists. None is all of them.
    kinds: frozenset[str] | None = None
    # Steps and outcomes carry no tags, yet they can say what set a call off.
    workings: bool = True

    def may_read(self, part: Sentence | Fact) -> bool:
        if self.is_owner:
            return True
        if part.biometric is None or not all(map(self.allows_source, part.sources)):
            return False
        return self.biometrics or not part.biometric


OWNER = Audience(is_owner=True)
ERASED = "This entry's content has been erased."
ALTERED = "This entry was altered after it was written."
BARE_OUTCOME = ("verdict", "headline", "coach")
BRIEF_DOCUMENT = TypeAdapter(BriefDocument)


@dataclass(frozen=True)
class Reading:
    """An entry as one audience may see it."""

    id: int
    seq: int
    kind: str
    at: dt.datetime
    about: dt.date
    hash: str
    content: Content
    actor: Actor | None = None
    surface: str | None = None
    # False if its content has been erased or altered, and `content` only says so.
    is_intact: bool = True

    @property
    def label(self) -> str:
        return kinds.label(self.kind)

    @property
    def summary(self) -> str:
        return self.content.summary.text

    @property
    def outcome(self) -> dict[str, Any]:
        return self.content.outcome

    def text(self) -> str:
        """Everything that a reader can see, for searching."""
        content = self.content
        parts = [self.label, self.summary, content.mark, self.surface, *content.steps]
        parts += [sentence.text for sentence in content.reasoning]
        # A signal's label and note stand on every call, so they count only where it tipped one.
        parts += [f"{fact.label} {fact.note}" for fact in content.seen if fact.tipped]
        parts += [fact.value for fact in content.seen]
        return "\n".join(filter(None, parts))

    def as_json(self, zone: dt.tzinfo) -> dict[str, Any]:
        content = self.content
        return {
            "seq": self.seq,
            "at": self.at.astimezone(zone).isoformat(timespec="seconds"),
            "about": self.about.isoformat(),
            "kind": self.kind,
            "summary": self.summary,
            "hash": self.hash,
            "detail": {
                **content.outcome,
                "actor": self.actor and asdict(self.actor),
                "surface": self.surface,
                "mark": content.mark,
                "seen": [asdict(fact) for fact in content.seen],
                "steps": list(content.steps),
                "reasoning": [sentence.text for sentence in content.reasoning],
                "receipt": content.receipt or None,
            },
        }


def opened(entry: AgentLogEntry) -> tuple[bytes | None, bool]:
    """The exact bytes that the entry's digest vouches for, or None, and whether it was altered."""
    try:
        data = zlib.decompress(decrypt(entry.stored.ciphertext))
    except ObjectDoesNotExist:
        return None, False
    except (InvalidToken, TypeError, zlib.error):
        return None, True
    altered = hashing.content_digest(entry.stored.salt, data) != entry.digest
    return None if altered else data, altered


def read(entry: AgentLogEntry, audience: Audience, *, in_brief: bool = False) -> Reading:
    """`in_brief` leaves out the workings and the reasons, and all of a receipt but its version."""
    header = (entry.pk, entry.seq, entry.kind, entry.at, entry.about, entry.hash)
    plaintext, altered = opened(entry)
    if plaintext is None:
        return Reading(*header, statement(ALTERED if altered else ERASED), is_intact=False)
    document = _brief(plaintext) if in_brief else DOCUMENT.validate_json(plaintext)
    if entry.new_ids is not None:
        document = renumbering.in_document(document, renumbering.by(entry.new_ids))
    content = _withhold(document.content, audience)
    return Reading(*header, content, document.actor, document.surface)


def _brief(plaintext: bytes) -> Document:
    brief = BRIEF_DOCUMENT.validate_json(plaintext)
    said, version = brief.content, brief.content.receipt.rules_version
    content = Content(
        said.summary,
        said.summary_without_values,
        mark=said.mark,
        outcome=said.outcome,
        receipt={} if version is None else {"rules_version": version},
    )
    return Document(brief.version, brief.actor, brief.surface, content)


def _withhold(content: Content, audience: Audience) -> Content:
    if audience.is_owner:
        return content
    if not audience.workings:
        outcome = {key: content.outcome[key] for key in BARE_OUTCOME if key in content.outcome}
        content = replace(content, steps=(), outcome=outcome)
    readable = audience.may_read(content.summary)
    return replace(
        content,
        summary=content.summary if readable else public(content.summary_without_values),
        seen=tuple(filter(audience.may_read, content.seen)),
        reasoning=tuple(filter(audience.may_read, content.reasoning)),
        receipt={},
    )
