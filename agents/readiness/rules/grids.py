"""Arrays with a row for each call, so that ten years of calls cost little more than one.

In a grid, column 0 is the call's own day, and column 3 is three days before it. NaN is a value
that is missing, and every comparison with it is false.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Counts = NDArray[np.intp]
Mask = NDArray[np.bool_]
Grid = Floats
# Oldest first, as a snapshot has them.
Values = Sequence[float | None]


def grid_of(rows: Sequence[Values], width: int) -> Grid:
    rows = [row[-width:] for row in rows]
    lengths = np.fromiter(map(len, rows), np.intp, len(rows))
    grid = np.full((len(rows), width), np.nan)
    values = np.fromiter(chain.from_iterable(map(reversed, rows)), np.float64, lengths.sum())
    grid[columns(grid) < lengths[:, None]] = values
    return grid


def columns(grid: Grid | Mask) -> Counts:
    return np.arange(grid.shape[1])


def known(values: Floats) -> Mask:
    return ~np.isnan(values)


def only(values: Floats, kept: Mask) -> Floats:
    return np.where(kept, values, np.nan)


def or_zero(values: Floats) -> Floats:
    return np.where(np.isnan(values), 0.0, values)


def counts(grid: Grid) -> Counts:
    # Adding up bytes is several times quicker than counting.
    found: Counts = np.add.reduce(known(grid).view(np.uint8), 1, np.uint16).astype(np.intp)
    return found


def packed(grid: Grid) -> Grid:
    """With the gaps closed, so that column 3 has the fourth latest reading."""
    found = np.full(grid.shape, np.nan)
    found[columns(grid) < counts(grid)[:, None]] = grid[known(grid)]
    return found


def first(grid: Grid, how_many: Counts) -> Grid:
    return only(grid, columns(grid) < how_many[:, None])


def at(grid: Grid, column: Counts) -> Floats:
    return grid[np.arange(len(grid)), column]


def medians(grid: Grid) -> Floats:
    """As `np.nanmedian`, which is far slower, and warns of empty rows."""
    ordered, count, rows = np.sort(grid), counts(grid), np.arange(len(grid))
    return (ordered[rows, (count - 1) // 2] + ordered[rows, count // 2]) / 2
