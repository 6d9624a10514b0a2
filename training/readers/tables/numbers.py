"""Columns of numbers, with a decimal point or a decimal comma."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from training.readers.tables.cells import BadCell, key_of
from training.readers.tables.columns import Column

NUMBER_AND_UNIT = re.compile(r"([+-]?[.,]?\d(?:[\d.,'’ ]*\d)?\.?(?:e[+-]?\d+)?) ?(\D*|/ ?\d+)")
ACCOUNTING_NEGATIVE = re.compile(r"^\(([\d.,]+)\)$|^([\d.,]+)-$")
WITH_DECIMAL_MARK = {
    ".": re.compile(r"[+-]?(?:\d*|[1-9]\d{0,2}(?:[,'’ ]\d{3})+)(?:\.\d*)?(?:e[+-]?\d+)?"),
    ",": re.compile(r"[+-]?(?:\d*|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,\d*)?(?:e[+-]?\d+)?"),
}
KILOMETRES = {
    **dict.fromkeys(("km", "k", "kms", "kilometres", "kilometers"), 1),
    **dict.fromkeys(("mi", "mile", "miles"), 1.609344),
    **dict.fromkeys(("m", "metres", "meters"), 0.001),
}
LARGER_UNITS = {
    "seconds": ((60, "minutes"), (3600, "hours"), (86_400, "days")),
    "minutes": ((60, "hours"), (1440, "days")),
    "m": ((1000, "km"),),
}


@dataclass(frozen=True)
class Quantity:
    """What a column of numbers may hold."""

    low: float
    high: float
    # As a message spells it.
    unit: str = ""
    # By key, the units that a heading or a cell may give, and their size in `unit`.
    units: Mapping[str, float] = field(default_factory=dict)
    # Said of a number that is out of range.
    advice: str = ""

    @property
    def span(self) -> str:
        """As a person would say it: 28 days, and not that many seconds."""
        size, unit = 1, self.unit
        for larger, name in LARGER_UNITS.get(self.unit, ()):
            if self.high >= 2 * larger and self.high % larger == 0 == self.low % larger:
                size, unit = larger, name
        return f"{self.low / size:,.10g} to {self.high / size:,.10g} {unit}".rstrip()

    def allows(self, number: float) -> bool:
        return self.low <= number <= self.high

    def checked(self, number: float) -> float:
        if not self.allows(number):
            fault = f"is outside {self.span}"
            raise BadCell(f"{fault}; {self.advice}" if self.advice else fault)
        # Sheds the noise of a unit conversion, and the sign of -0.
        return round(number, 10) + 0.0


def decimal_mark(columns: Iterable[Column]) -> str | None:
    """The one mark that these columns show to be decimal, through a value such as 7,5."""
    marks: set[str] = set()
    for column in columns:
        for value in column.spellings():
            if (match := NUMBER_AND_UNIT.fullmatch(value)) and len(fits := readings(match[1])) == 1:
                marks.update(fits)
    return marks.pop() if len(marks) == 1 else None


def file_decimal_mark(columns: list[Column], delimiter: str) -> str | None:
    """What a file's columns of numbers show. In standard CSV, a point needs no proof."""
    has_commas = any("," in value for column in columns for value in column.spellings())
    return "." if delimiter == "," and not has_commas else decimal_mark(columns)


def number_parser(column: Column, quantity: Quantity, mark: str | None) -> Callable[[str], float]:
    """`mark` is the rest of the file's decimal mark, for a column that does not show its own."""
    mark = decimal_mark([column]) or mark
    lines = column.spellings()

    def parse(value: str) -> float:
        signed = ACCOUNTING_NEGATIVE.sub(r"-\1\2", value) if quantity.low < 0 else value
        match = NUMBER_AND_UNIT.fullmatch(signed)
        if not match or not (fits := readings(match[1])):
            raise BadCell("is not a number")
        size = _unit_size(match[2], column, quantity)
        if mark in fits:
            return quantity.checked(fits[mark] * size)
        numbers = sorted({number * size for number in fits.values()})
        plausible = [number for number in numbers if quantity.allows(number)]
        if len(plausible) > 1:
            doubt = f"could be {plausible[0]:.10g} or {plausible[1]:.10g}"
            fix = "Write it without a thousands mark, or with fewer than three decimals"
            raise column.ambiguous(lines[value], doubt, fix)
        return quantity.checked((plausible or numbers)[0])

    return parse


def readings(digits: str) -> dict[str, float]:
    """The number under each decimal mark that its spelling allows."""
    return {
        mark: float(re.sub(rf"[^\de+{mark}-]", "", digits).replace(",", "."))
        for mark, pattern in WITH_DECIMAL_MARK.items()
        if pattern.fullmatch(digits)
    }


def _unit_size(suffix: str, column: Column, quantity: Quantity) -> float:
    if not suffix:
        return quantity.units.get(column.unit, 1)
    # Symbols have no key, so a unit may also be listed as it is written: "%".
    size = quantity.units.get(key_of(suffix) or suffix)
    if size is None:
        raise BadCell("is not a number in a unit that this column takes")
    return size
