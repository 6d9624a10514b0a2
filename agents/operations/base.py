import datetime as dt
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from athletes.models import Athlete
from athletes.transactions import AthleteTransaction

Kept = dict[str, Any]
Day = Annotated[dt.date, Field(ge=dt.date(2000, 1, 1), le=dt.date(2100, 1, 1))]
Id = Annotated[int, Field(ge=1, lt=2**62)]


class Operation(BaseModel):
    """Its key and fields are stored. For chat, its docstring and fields describe a tool."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    key: ClassVar[str]
    # What other readers of the log see, where the description is the athlete's alone.
    in_private: ClassVar[str | None] = None

    @property
    def is_biometric(self) -> bool:
        """Whether its description holds a figure about the athlete's body."""
        return False

    @property
    def sources(self) -> tuple[str, ...]:
        """What its figures and reasons were worked out from. It decides if a model reads them."""
        return ()

    def describe(self, tx: AthleteTransaction) -> str:
        """As an instruction. Raises Refused if its subject is not there."""
        raise NotImplementedError

    def asks_first(self, tx: AthleteTransaction) -> bool:
        return False

    def apply(self, tx: AthleteTransaction) -> Kept:
        """Returns what `undo` needs."""
        raise NotImplementedError

    def warnings(self, athlete: Athlete, kept: Kept) -> list[str]:
        """What the athlete should know, now that it is done."""
        return []

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        """Raises Refused if `undo` would fail, or overwrite a later change. Pages ask it too."""

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        raise NotImplementedError
