"""The two hashes that tie a chain together. docs/agent-log.md specifies them."""

import datetime as dt
import hashlib
import json
import uuid
from typing import Protocol

FORMAT_VERSION = 1
GENESIS = "0" * 64


class Protected(Protocol):
    version: int
    chain_id: uuid.UUID
    seq: int
    kind: str
    at: dt.datetime
    about: dt.date
    digest: str
    previous: str
    hash: str

    @property
    def hashed_key(self) -> str | None: ...


def content_digest(salt: str, plaintext: bytes) -> str:
    return hashlib.sha256(salt.encode() + plaintext).hexdigest()


def entry_hash(entry: Protected) -> str:
    fields = [
        entry.version,
        str(entry.chain_id),
        entry.seq,
        entry.kind,
        entry.at.astimezone(dt.UTC).isoformat(timespec="microseconds"),
        entry.about.isoformat(),
        entry.hashed_key,
        entry.digest,
        entry.previous,
    ]
    return hashlib.sha256(json.dumps(fields, separators=(",", ":")).encode()).hexdigest()
