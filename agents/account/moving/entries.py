"""An export's log as rows of this site. Nothing that a hash covers is changed."""

import zlib
from collections.abc import Iterator

from django.core.exceptions import ValidationError
from pydantic import TypeAdapter

from agentlog import hashing, renumbering
from agentlog.content import Document
from agentlog.export_format import Entry
from agentlog.models import AgentLogEntry, EntryContent
from agentlog.renumbering import NewIds
from agentlog.writing import CONTENT_VERSION, DOCUMENT
from agents.account.moving import rows, tables
from agents.account.moving.errors import Damaged, FromLaterRelease
from agents.account.moving.tables import Row
from config.encryption import encrypt

EARLIER_IDS: TypeAdapter[NewIds | None] = TypeAdapter(NewIds | None)
COPIED = ("seq", "version", "kind", "at", "about", "digest", "previous", "hash")


class Log:
    def __init__(self, entries: list[Entry], records: list[Row]) -> None:
        self.entries = entries
        self.ids = tables.reserve_ids(AgentLogEntry, len(entries))
        by_seq = {str(record.get("seq")): record for record in records}
        self.records = [by_seq.get(str(entry.seq), {}) for entry in entries]

    @property
    def new_ids(self) -> dict[str, int]:
        return {str(r["id"]): pk for r, pk in zip(self.records, self.ids, strict=True) if r}

    def build(self, new_ids: NewIds) -> Iterator[AgentLogEntry | EntryContent]:
        for entry, record, pk in zip(self.entries, self.records, self.ids, strict=True):
            try:
                yield _entry(entry, pk, EARLIER_IDS.validate_python(record.get("new_ids")), new_ids)
                if entry.content is not None:
                    salt = rows.clean(EntryContent._meta.get_field("salt"), entry.salt)
                    ciphertext = encrypt(zlib.compress(entry.content.encode()))
                    yield EntryContent(entry_id=pk, salt=salt, ciphertext=ciphertext)
            except (ValidationError, ValueError):
                raise Damaged(f"entry {entry.seq} is not one that Soigneur writes") from None


def _entry(entry: Entry, pk: int, earlier: NewIds | None, new_ids: NewIds) -> AgentLogEntry:
    """`earlier` is set if it has moved before, and leads to the ids that the export's rows have."""
    named: NewIds = {}

    def renumber(table: str, written: int) -> int:
        exported = written if earlier is None else renumbering.by(earlier)(table, written)
        new = renumbering.by(new_ids)(table, exported) if exported > 0 else -abs(written)
        if new > 0:
            named.setdefault(table, {})[str(written)] = new
        return new

    if document := _document(entry):
        renumbering.in_document(document, renumber)
    values = {name: getattr(entry, name) for name in COPIED} | {"written_key": entry.key}
    for field in AgentLogEntry._meta.fields:
        if field.name in values:
            rows.clean(field, values[field.name])
    key = entry.key and renumbering.in_key(entry.key, entry.seq, renumber)
    return AgentLogEntry(pk=pk, chain_id=entry.chain_id, key=key, new_ids=named, **values)


def _document(entry: Entry) -> Document | None:
    document = None if entry.content is None else DOCUMENT.validate_json(entry.content)
    if entry.version > hashing.FORMAT_VERSION or (document and document.version > CONTENT_VERSION):
        raise FromLaterRelease(f"entry {entry.seq} is in a later format")
    return document
