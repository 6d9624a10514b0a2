"""Activities and wellness, which an export keeps in its data folder, as whole rows."""

import re
import zipfile
from typing import Any

from agents.account.moving.errors import Damaged
from agents.account.moving.tables import Row, Tables
from athletes.transactions import Refused
from training.metrics.packing import pack
from training.readers.own_export import layout, shapes
from training.readers.own_export.reading import read_own_export
from training.readers.records import FileContents, UnreadableFile
from training.wellness import BOOKKEEPING

ACTIVITY = re.compile(rf"{layout.DATA}/activities/.*-([0-9]{{1,18}})\.json")
WELLNESS = re.compile(rf"{layout.DATA}/wellness/.*\.json")


def add_to(tables: Tables, archive: zipfile.ZipFile) -> list[str]:
    """Their records, where there are any, hold the ids and links. Returns warnings."""
    if len(tables["athlete"]) != 1:
        raise Damaged("it should hold one athlete")
    owner = {"athlete_id": tables["athlete"][0]["id"]}
    activities = _taken(tables, "activity", "id")
    recordings = _taken(tables, "recording", "activity_id", "fingerprint")
    days = _taken(tables, "wellnessday", "date", "source")
    warnings = []

    def add(table: str, record: Row, values: Row) -> None:
        # One with no record is named by no other row, so any id will do that none of those has.
        tables[table].append({"id": -1 - len(tables[table])} | record | values)

    for name in sorted(set(archive.namelist())):
        if found := ACTIVITY.fullmatch(name):
            pk = int(found[1])
            for each in _contents(archive, name).restored:
                add("activity", activities.get(str(pk), {}), {"id": pk, **owner, **_values(each)})
                for part in each.recordings:
                    streams = part.streams and pack(part.streams.as_streams())
                    record = recordings.pop(f"{pk} {part.fingerprint}", {})
                    add("recording", record, dict(part) | {"activity_id": pk, "streams": streams})
        elif WELLNESS.fullmatch(name):
            contents = _contents(archive, name)
            warnings += contents.warnings
            for day in contents.wellness:
                record = days.get(f"{day.date} {day.source}", {})
                values = day.values | _bookkeeping(record.get("values"))
                said = {"date": day.date, "source": day.source, "values": values}
                add("wellnessday", record, owner | said)
    return warnings


def _taken(tables: Tables, table: str, *names: str) -> dict[str, Row]:
    rows, tables[table] = tables.get(table, []), []
    return {" ".join(str(row.get(name)) for name in names): row for row in rows}


def _contents(archive: zipfile.ZipFile, name: str) -> FileContents:
    try:
        return read_own_export(archive.read(name))
    except UnreadableFile as problem:
        raise Refused(f"{name}: {problem}") from None


def _values(activity: shapes.Activity) -> Row:
    values = activity.model_dump(mode="json", exclude={"recordings"})
    edits = activity.edits.model_dump(mode="json", exclude_unset=True)
    return values | {"edits": edits, "left_out": values["left_out"] or []}


def _bookkeeping(values: Any) -> Row:
    return {n: values[n] for n in BOOKKEEPING if n in values} if isinstance(values, dict) else {}
