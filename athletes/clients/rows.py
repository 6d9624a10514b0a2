"""Reading a list in which one odd row must not keep out the others, poll after poll."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import ValidationError, WrapValidator

from agentlog.content import Origin
from athletes import connections
from athletes.models import Connection

Row = TypeVar("Row")


def _or_none(value: Any, validate: Callable[[Any], Any]) -> Any:
    try:
        return validate(value)
    except ValidationError:
        return None


# None where the value does not fit.
OrNone = Annotated[Row | None, WrapValidator(_or_none)]


def readable(
    rows: Sequence[Row | None], what: str, connection: Connection, origin: Origin
) -> list[Row]:
    found = [row for row in rows if row is not None]
    if len(found) < len(rows):
        summary = f"Left out {what} from {connection.label} that could not be read."
        connections.note_left_out(connection, "unreadable", what, summary, origin)
    return found
