"""Rows as a table, for people."""

from collections.abc import Iterator
from typing import Any


def table(rows: list[dict[str, Any]]) -> Iterator[str]:
    if not rows:
        yield "Nothing to show."
        return
    columns = [column for column in rows[0] if column not in ("hash", "detail", "steps")]
    lines = [columns, *([_cell(row[column]) for column in columns] for row in rows)]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    for line in lines:
        yield "  ".join(map(str.ljust, line, widths)).rstrip()


def _cell(value: Any) -> str:
    if value is None:
        return "-"
    return f"{value:.1f}" if isinstance(value, float) else str(value)
