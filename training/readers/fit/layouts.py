"""Where each field lies in a message, as its definition says."""

import struct
from typing import NamedTuple


class Encoding(NamedTuple):
    code: str  # such as "<H", which struct and numpy both understand
    size: int
    invalid: int | None  # None for floats, whose marker is a NaN


class Slot(NamedTuple):
    offset: int  # from the message's header byte
    size: int
    encoding: Encoding


_UNSIGNED = {1: ("B", 0xFF), 2: ("H", 0xFFFF), 4: ("I", 0xFFFFFFFF)}
_BASE_TYPES: dict[int, tuple[str, int | None]] = {
    0: _UNSIGNED[1],
    1: ("b", 0x7F),
    2: _UNSIGNED[1],
    3: ("h", 0x7FFF),
    4: _UNSIGNED[2],
    5: ("i", 0x7FFFFFFF),
    6: _UNSIGNED[4],
    8: ("f", None),
    9: ("d", None),
    10: ("B", 0),
    11: ("H", 0),
    12: ("I", 0),
    14: ("q", 2**63 - 1),
    15: ("Q", 2**64 - 1),
    16: ("Q", 0),
}


def _encoding(order: str, base_type: int, size: int) -> Encoding:
    letter, invalid = _BASE_TYPES.get(base_type, ("", None))
    if not letter or struct.calcsize(order + letter) > size:
        # Some devices declare a type that is wider than the field. The size is the truth.
        letter, invalid = _UNSIGNED.get(size, _UNSIGNED[1])
    return Encoding(order + letter, struct.calcsize(order + letter), invalid)


_WIDEST = 8
_ENCODINGS = {
    order: [[_encoding(order, base, size) for size in range(_WIDEST + 1)] for base in range(32)]
    for order in "<>"
}


class Layout:
    """A definition without its developer fields, which follow the others and are stepped over."""

    __slots__ = ("_encodings", "_numbers", "_sizes", "_types", "message", "size")

    def __init__(self, definition: bytes) -> None:
        """Takes the definition from its byte-order flag to the end of its field list."""
        big_endian = definition[0]
        self.message = int.from_bytes(definition[1:3], "big" if big_endian else "little")
        self._encodings = _ENCODINGS[">" if big_endian else "<"]
        self._numbers = definition[4::3]
        self._sizes = definition[5::3]
        self._types = definition[6::3]
        self.size = 1 + sum(self._sizes)

    def slot(self, field: int) -> Slot | None:
        index = self._numbers.find(field)
        if index < 0 or not (size := self._sizes[index]):
            return None
        encoding = self._encodings[self._types[index] & 0x1F][min(size, _WIDEST)]
        return Slot(1 + sum(self._sizes[:index]), size, encoding)
