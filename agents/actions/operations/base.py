import datetime as dt
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from athletes.doors import Door

Kept = dict[str, Any]
Day = Annotated[dt.date, Field(ge=dt.date(2000, 1, 1), le=dt.date(2100, 1, 1))]
Id = Annotated[int, Field(ge=1, lt=2**62)]


class Operation(BaseModel):
    """Its key and fields are stored. For chat, its docstring and fields describe a tool."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    key: ClassVar[str]
    # What other readers of the log see, where the description is the athlete's alone.
    in_private: ClassVar[str | None] = None

    def describe(self, door: Door) -> str:
        """As an instruction. Raises Refused if its subject is not there."""
        raise NotImplementedError

    def asks_first(self, door: Door) -> bool:
        return False

    def apply(self, door: Door) -> Kept:
        """Returns what `undo` needs."""
        raise NotImplementedError

    @staticmethod
    def is_past(kept: Kept, today: dt.date) -> bool:
        """Whether the time for undoing it is over."""
        return False

    def undo(self, door: Door, kept: Kept) -> None:
        """Raises Refused if that would overwrite a later change."""
        raise NotImplementedError
