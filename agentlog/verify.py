"""Checking that a chain is as it was written."""

from dataclasses import dataclass

from agentlog import hashing, reading
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry, Chain


@dataclass(frozen=True)
class Fault:
    seq: int
    problem: str

    def __str__(self) -> str:
        return f"entry {self.seq} {self.problem}"


def first_fault(chain: Chain) -> Fault | None:
    broken: Fault | None = None
    unexplained: set[int] = set()
    seq, previous = 0, hashing.GENESIS

    for entry in chain.entries.select_related("stored").order_by("seq").iterator(500):
        seq += 1
        fault = _protected_fault(entry, seq, previous) or _content_fault(entry, unexplained)
        if seq == chain.length and entry.hash != chain.head:
            fault = fault or Fault(seq, "is not the entry that the chain ended with")
        # Read on past a fault: a later erasure may explain content that is missing before it.
        broken = broken or fault
        previous = entry.hash

    faults = [broken, _end_fault(chain, seq)]
    faults += [Fault(n, "has lost its content, and no erasure names it") for n in unexplained]
    return min(filter(None, faults), key=lambda fault: fault.seq, default=None)


def _protected_fault(entry: AgentLogEntry, seq: int, previous: str) -> Fault | None:
    if entry.seq != seq:
        return Fault(seq, "is missing")
    # SQLite lets a date column hold anything, and Django reads nonsense there as None.
    if None in (entry.at, entry.about) or hashing.entry_hash(entry) != entry.hash:
        return Fault(seq, "was edited or moved")
    if entry.previous != previous:
        return Fault(seq, "does not follow from the entry before it")
    return None


def _content_fault(entry: AgentLogEntry, unexplained: set[int]) -> Fault | None:
    try:
        reading.plaintext(entry)
    except reading.ContentAltered:
        return Fault(entry.seq, "has content that was edited")
    except reading.ContentMissing:
        unexplained.add(entry.seq)
    if entry.kind == Kind.ERASURE:
        unexplained.difference_update(reading.read(entry, reading.OWNER).outcome.get("erased", []))
    return None


def _end_fault(chain: Chain, found: int) -> Fault | None:
    if found < chain.length:
        return Fault(found + 1, "is missing")
    # Read again, so that an honest entry written during the check is not taken for a forged one.
    length = Chain.objects.get(pk=chain.pk).length
    if found > length:
        return Fault(length + 1, "lies beyond the chain's recorded end")
    if chain.closed:
        return Fault(found + 1, "can never be written: the chain is marked closed")
    return None
