"""The lines of an exported log: an opening, the entries, an ending. See docs/agent-log.md."""

import datetime as dt
import uuid

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

NAME = "soigneur-agent-log"
VERSION = 1
# Beyond these, turning a time into UTC could overflow.
EARLIEST, LATEST = (dt.datetime(year, 1, 1, tzinfo=dt.UTC) for year in (2, 9999))


class Line(BaseModel):
    # No hash would vouch for a field that somebody had added.
    model_config = ConfigDict(extra="forbid", strict=True)


class Opening(Line):
    format: str
    version: int


class Entry(Line):
    version: int
    chain_id: uuid.UUID
    seq: int
    kind: str
    at: AwareDatetime = Field(gt=EARLIEST, lt=LATEST)
    about: dt.date
    key: str | None
    digest: str
    previous: str
    hash: str
    # Both are None once erased. Content stays a string, because the digest covers its exact bytes.
    salt: str | None
    content: str | None

    @property
    def hashed_key(self) -> str | None:
        return self.key


class Ending(Line):
    entries: int = Field(ge=0)
    head: str
