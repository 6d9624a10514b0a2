"""A whole log, a line at a time: as JSON Lines that can be verified, or as CSV to read."""

import csv
import datetime as dt
import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

from agentlog import export_format, reading
from agentlog.content import Fact
from agentlog.models import AgentLogEntry, Chain

COLUMNS = "seq at about kind mark verdict summary reasoning seen actor surface hash".split()  # noqa: SIM905
# A spreadsheet runs a cell that starts with one of these, in its ordinary or its wide form.
FORMULA_STARTS = tuple("=+-@＝＋－＠")
BYTE_ORDER_MARK = "\ufeff"


def as_json_lines(chain: Chain) -> Iterator[str]:
    yield _json_line({"format": export_format.NAME, "version": export_format.VERSION})
    for entry in chain.walk():
        yield _json_line(_fields(entry))
    yield _json_line({"entries": chain.length, "head": chain.head})


def as_csv(chain: Chain, zone: dt.tzinfo) -> Iterator[str]:
    # Without the mark, Excel does not take the file for UTF-8.
    yield BYTE_ORDER_MARK + csv_line(COLUMNS)
    for entry in chain.walk():
        yield csv_line(_cells(reading.read(entry, reading.OWNER), zone))


def _fields(entry: AgentLogEntry) -> dict[str, Any]:
    # Unless an erasure names an entry with none, the export fails its check as the database does.
    plaintext, _ = reading.opened(entry)
    return {
        "version": entry.version,
        "chain_id": str(entry.chain_id),
        "seq": entry.seq,
        "kind": entry.kind,
        "at": entry.at and entry.at.isoformat(timespec="microseconds"),
        "about": entry.about and entry.about.isoformat(),
        "key": entry.hashed_key,
        "digest": entry.digest,
        "previous": entry.previous,
        "hash": entry.hash,
        "salt": None if plaintext is None else entry.stored.salt,
        "content": None if plaintext is None else plaintext.decode(),
    }


def _json_line(fields: dict[str, Any]) -> str:
    # All ASCII, so that saving the file in another encoding changes nothing in it.
    return json.dumps(fields, separators=(",", ":")) + "\n"


def _cells(entry: reading.Reading, zone: dt.tzinfo) -> list[object]:
    content = entry.content
    return [
        entry.seq,
        entry.at and entry.at.astimezone(zone).isoformat(timespec="seconds"),
        entry.about,
        entry.kind,
        content.mark,
        entry.outcome.get("verdict"),
        entry.summary,
        " ".join(sentence.text for sentence in content.reasoning),
        " | ".join(_fact(fact) for fact in content.seen if fact.value is not None),
        entry.actor and entry.actor.role,
        entry.surface,
        entry.hash,
    ]


def _fact(fact: Fact) -> str:
    return f"{fact.label}: {fact.value}" + (f" (usually {fact.baseline})" if fact.baseline else "")


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(_guarded, cells))
    return line.getvalue()


def _guarded(cell: object) -> object:
    # Text that already looks guarded is guarded again, so that taking one off gives it back.
    is_formula = isinstance(cell, str) and cell.lstrip().lstrip("'").startswith(FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
