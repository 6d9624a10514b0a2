"""Checking that a chain in the database is as it was written."""

import datetime as dt
import logging

from agentlog import reading
from agentlog.links import Fault, Inspection
from agentlog.models import Chain, ChainCheck

logger = logging.getLogger(__name__)


IN_FULL_EVERY = dt.timedelta(weeks=8)


def first_fault(chain: Chain, since: ChainCheck | None = None) -> Fault | None:
    """Only reads, so that it works on a backup or a damaged database."""
    inspection = Inspection(since.entries, since.head) if since else Inspection()
    for entry in chain.walk(after=inspection.length):
        inspection.follow(entry, *reading.opened(entry))

    fault = inspection.first_fault(chain.length, chain.head)
    if chain.closed and not fault:
        return Fault(chain.length + 1, "can never be written: the chain is marked closed")
    return fault


def check_and_record(chain: Chain, now: dt.datetime) -> ChainCheck:
    fault = first_fault(chain)
    if fault:
        logger.error("The Agent Log %s does not hold: %s. Run verify_log.", chain.pk, fault)
    return _record(chain, now, in_full_at=now, problem=str(fault or ""))


def check_what_is_new(chain: Chain, now: dt.datetime) -> ChainCheck:
    """From the head that last held, and in full now and then, or on any doubt."""
    recent = ChainCheck.objects.filter(in_full_at__range=(now - IN_FULL_EVERY, now), problem="")
    last = recent.filter(chain=chain).first()
    is_still_there = last and chain.entries.filter(seq=last.entries, hash=last.head).exists()
    if is_still_there and not first_fault(chain, last):
        return _record(chain, now)
    return check_and_record(chain, now)


def _record(chain: Chain, now: dt.datetime, **found: object) -> ChainCheck:
    result = {"at": now, "entries": chain.length, "head": chain.head, **found}
    return ChainCheck.objects.update_or_create(chain=chain, defaults=result)[0]
