"""How an export is described, and how a header is matched to that description."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from training.readers.records import ActivityRecord, WellnessRecord, WorkoutRecord
from training.readers.tables.cells import MAX_VALUE_LENGTH, key_of, without_accents
from training.readers.tables.layout import Table
from training.readers.vendors.sheet import Sheet

Record = ActivityRecord | WellnessRecord | WorkoutRecord
Places = dict[str, int]

# A table with one of these is somebody's own spreadsheet, even if it borrows a vendor's heading.
PLAIN_HEADINGS = "hrv | resting_hr | sleep_hours | minutes | load | workout"


@dataclass(frozen=True)
class Layout:
    source: str
    # By field, the headings that it may have, with " | " between them and the best first.
    headings: Mapping[str, str]
    # The fields that give the layout away. Of those in one string, any will do.
    needs: tuple[str, ...]
    # By line, the records that the rows stand for.
    read: Callable[[Sheet], Mapping[int, Record]]
    # Headings that rule the layout out.
    unless: str = ""
    # Finds fields by the shape of the header, for languages whose words are not listed.
    by_position: Callable[[list[str]], Places] | None = None
    # Brings an irregular table to one value a cell, under a header.
    tidy: Callable[[Table], Table] | None = None

    def fits(self, header: list[str]) -> bool:
        places = self.places(header)
        is_complete = all(not places.keys().isdisjoint(need.split()) for need in self.needs)
        return is_complete and _positions(tuple(header)).keys().isdisjoint(_keys(self.unless))

    def places(self, header: list[str]) -> Places:
        positions = _positions(tuple(header))
        places = self.by_position(header) if self.by_position else {}
        for field, headings in self.headings.items():
            if found := [positions[key] for key in _keys(headings) if key in positions]:
                places[field] = found[0]
        return places


def heading_key(heading: str) -> str:
    return without_accents(key_of(heading[:MAX_VALUE_LENGTH]))


@lru_cache(maxsize=4)
def _positions(header: tuple[str, ...]) -> dict[str, int]:
    """Of a repeated heading, the first, since custom fields follow the vendor's own."""
    return {heading_key(header[p]): p for p in reversed(range(len(header))) if header[p]}


@lru_cache(maxsize=512)
def _keys(headings: str) -> tuple[str, ...]:
    return tuple(heading_key(heading) for heading in headings.split("|") if heading)
