"""Finds the repeats in steps that are written out."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple


class Block(NamedTuple):
    start: int
    size: int
    times: int


def folded(items: Sequence[Hashable]) -> list[Block]:
    """In the fewest lines, without nesting. Neighbours that do not repeat share a block."""
    numbers: dict[Hashable, int] = {}
    keys = [numbers.setdefault(item, len(numbers)) for item in items]
    count = len(keys)
    lines, first = [0.0] * (count + 1), [Block(0, 0, 0)] * count
    # For each size, how many items from here on are the same as the one that far ahead.
    alike = [0] * (count + 1)
    for start in reversed(range(count)):
        lines[start], first[start] = 1 + lines[start + 1], Block(start, 1, 1)
        for size in range(1, count - start):
            alike[size] = alike[size] + 1 if keys[start] == keys[start + size] else 0
            for times in range(2, 2 + min(alike[size] // size, 99)):
                if (cost := size + 0.5 + lines[start + size * times]) <= lines[start]:
                    lines[start], first[start] = cost, Block(start, size, times)

    blocks: list[Block] = []
    start = 0
    while start < count:
        block = first[start]
        start += block.size * block.times
        if blocks and blocks[-1].times == block.times == 1:
            block = Block(blocks[-1].start, blocks.pop().size + 1, 1)
        blocks.append(block)
    return blocks
