"""Following a chain link by link, whether it comes from the database or from an export."""

import json
from dataclasses import dataclass

from agentlog import hashing
from agentlog.kinds import Kind


@dataclass(frozen=True)
class Fault:
    seq: int
    problem: str

    def __str__(self) -> str:
        return f"entry {self.seq} {self.problem}"


class Inspection:
    """Is shown every entry in order, even past a fault: a later erasure may explain a gap."""

    def __init__(self, length: int = 0, head: str = hashing.GENESIS) -> None:
        """From the start, or from a head that is taken on trust."""
        self.length, self.head = length, head
        self._first: Fault | None = None
        self._without_content: set[int] = set()

    def follow(self, entry: hashing.Protected, plaintext: bytes | None, altered: bool) -> None:
        """`plaintext` is None where the content is gone, or is `altered`."""
        self.length += 1
        problem = self._problem(entry) or ("has content that was edited" if altered else None)
        if problem and not self._first:
            self._first = Fault(self.length, problem)
        if plaintext is not None and entry.kind == Kind.ERASURE:
            self._without_content -= _erased_by(plaintext)
        elif plaintext is None and not altered:
            self._without_content.add(entry.seq)
        self.head = entry.hash

    def first_fault(self, length: int, head: str) -> Fault | None:
        """Given where the chain is recorded to end."""
        faults = [self._first, self._end_fault(length, head)]
        lost = "has lost its content, and no erasure names it"
        faults += [Fault(seq, lost) for seq in self._without_content]
        return min(filter(None, faults), key=lambda fault: fault.seq, default=None)

    def _problem(self, entry: hashing.Protected) -> str | None:
        if entry.seq != self.length:
            return "is missing"
        # SQLite lets a date column hold anything, and Django reads nonsense there as None.
        if None in (entry.at, entry.about) or hashing.entry_hash(entry) != entry.hash:
            return "was edited or moved"
        return None if entry.previous == self.head else "does not follow from the entry before it"

    def _end_fault(self, length: int, head: str) -> Fault | None:
        if self.length < length:
            return Fault(self.length + 1, "is missing")
        if self.length > length:
            return Fault(length + 1, "lies beyond the chain's recorded end")
        if self.head != head:
            return Fault(length, "is not the entry that the chain ended with")
        return None


def _erased_by(plaintext: bytes) -> set[int]:
    try:
        return set(json.loads(plaintext)["content"]["outcome"]["erased"])
    except (ValueError, KeyError, TypeError):
        return set()
