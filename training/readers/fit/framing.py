"""Splits a file into its chained parts, and finds where each message starts."""

from dataclasses import dataclass, field

from fastcrc import crc16

from training.readers.fit.layouts import Layout

# These bound the work that a forged file can ask for. A day's riding is under 500,000 messages.
MAX_MESSAGES = 2_000_000
MAX_LAYOUTS = 20_000
MAX_PARTS = 200

CUT_SHORT = "The file is cut short. Everything before the cut was read."
CORRUPT = "Part of the file is damaged. Everything before the damage was read."
UNFINISHED = "The device did not finish writing the file. Everything in it was read."
BAD_CHECKSUM = "The file's checksum is wrong, so some of its values may be too."
TRAILING_BYTES = "The file ends in data that is not FIT, which was ignored."
TOO_LARGE = "The file holds more than an activity can. Only its beginning was read."

_SIGNATURE = b".FIT"
_SIGNATURE_AT = 8
_SHORTEST_HEADER = 12
_CHECKSUM_SIZE = 2
_OPENING_MESSAGES = 8


@dataclass
class Part:
    """One of the FIT files that are chained in an upload. Most uploads hold only one."""

    positions: list[int] = field(default_factory=list)  # of each data message
    layouts: list[Layout] = field(default_factory=list)  # each distinct one, once
    # For each definition: its position, its local type and its index in `layouts`.
    definitions: list[tuple[int, int, int]] = field(default_factory=list)
    fault: str | None = None


def is_fit(data: bytes) -> bool:
    return _has_header(data, 0)


def split(data: bytes) -> list[Part]:
    parts: list[Part] = []
    start, messages_left, layouts_left = 0, MAX_MESSAGES, MAX_LAYOUTS
    while start < len(data):
        end, fault = _extent(data, start)
        part = _walk(data, start + data[start], end, messages_left, layouts_left)
        part.fault = part.fault or fault
        parts.append(part)
        messages_left -= len(part.positions) + len(part.definitions)
        layouts_left -= len(part.layouts)
        start = _next_header(data, end)
        if start < len(data) and len(parts) == MAX_PARTS:
            part.fault = TOO_LARGE
            break
        if not part.fault and data[end + _CHECKSUM_SIZE : start].strip(b"\x00\xff"):
            part.fault = TRAILING_BYTES
    return parts


def opening(data: bytes) -> Part | None:
    """The first few messages, which say what kind of file this is. None if others are chained."""
    if _next_header(data, _SHORTEST_HEADER) < len(data):
        return None
    return first_messages(data)


def first_messages(data: bytes) -> Part:
    return _walk(data, data[0], len(data), _OPENING_MESSAGES, MAX_LAYOUTS)


def _has_header(data: bytes, start: int) -> bool:
    return data.startswith(_SIGNATURE, start + _SIGNATURE_AT) and data[start] in (12, 14)


def _next_header(data: bytes, start: int) -> int:
    """The position of the next part, or the file's length if there is none."""
    signature = data.find(_SIGNATURE, start + _SIGNATURE_AT)
    if signature >= 0 and _has_header(data, signature - _SIGNATURE_AT):
        return signature - _SIGNATURE_AT
    return len(data)


def _extent(data: bytes, start: int) -> tuple[int, str | None]:
    """Where the part's messages end, and what is wrong with its header or checksum."""
    body = start + data[start]
    size = int.from_bytes(data[start + 4 : start + 8], "little")
    end = body + size
    after = end + _CHECKSUM_SIZE
    if after == len(data) or _has_header(data, after):
        return end, None if _checks_out(data, start, after) else BAD_CHECKSUM
    limit = _next_header(data, start + _SHORTEST_HEADER)
    if size and after <= limit and _checks_out(data, start, after):
        return end, None
    # The size is written last, so a device that lost power leaves it zero or stale.
    return limit, CUT_SHORT if after > limit else UNFINISHED


def _checks_out(data: bytes, start: int, end: int) -> bool:
    # Some devices leave the header out of the checksum.
    return not crc16.arc(data[start:end]) or not crc16.arc(data[start + data[start] : end])


def _walk(data: bytes, position: int, end: int, max_messages: int, max_layouts: int) -> Part:
    """Steps from header to header. This is the only loop that runs once for every message."""
    part = Part()
    note_message = part.positions.append
    sizes = [0] * 256  # by header byte; zero for a definition or an undefined type
    known: dict[bytes, int] = {}
    for _ in range(max_messages):
        if position >= end:
            break
        if size := sizes[data[position]]:
            note_message(position)
            position += size
            continue
        if len(known) >= max_layouts:
            break
        position = _define(data, position, end, part, sizes, known)
        if part.fault:
            return part
    if position > end:
        del part.positions[-1:]
    if position != end:
        part.fault = TOO_LARGE if position < end else _overrun(data, end)
    return part


def _define(
    data: bytes, position: int, end: int, part: Part, sizes: list[int], known: dict[bytes, int]
) -> int:
    """Takes in the definition at `position` and returns the next position, or sets a fault."""
    header = data[position]
    if header & 0xC0 != 0x40:
        part.fault = CORRUPT
        return end
    fields_end = after = _list_end(data, position + 5)
    if header & 0x20:
        after = _list_end(data, fields_end)
    if after > end or data[position + 2] > 1:
        part.fault = _overrun(data, end) if after > end else CORRUPT
        return end
    definition = data[position + 2 : fields_end]
    developer_size = sum(data[fields_end + 2 : after : 3])
    index = known.setdefault(definition, len(known))
    if index == len(part.layouts):
        part.layouts.append(Layout(definition))
    local = header & 0x0F
    part.definitions.append((position, local, index))
    _set_size(sizes, local, part.layouts[index].size + developer_size)
    return after


def _list_end(data: bytes, start: int) -> int:
    """A list of fields is a count, then three bytes for each: number, size and type."""
    return start + 1 + (3 * data[start] if start < len(data) else 0)


def _set_size(sizes: list[int], local: int, size: int) -> None:
    """Enters the size under every header byte that stands for this local type."""
    sizes[local] = sizes[local + 16] = sizes[local + 32] = sizes[local + 48] = size
    if local < 4:
        compressed = 0x80 + 32 * local
        sizes[compressed : compressed + 32] = [size] * 32


def _overrun(data: bytes, end: int) -> str:
    return CUT_SHORT if end + _CHECKSUM_SIZE >= len(data) else CORRUPT
