"""Checking that a chain in the database is as it was written."""

import datetime as dt
import logging

from agentlog import reading
from agentlog.links import Fault, Inspection
from agentlog.models import Chain, ChainCheck

logger = logging.getLogger(__name__)


def first_fault(chain: Chain) -> Fault | None:
    """Only reads, so that it works on a backup or a damaged database."""
    inspection = Inspection()
    for entry in chain.walk():
        inspection.follow(entry, *reading.opened(entry))

    fault = inspection.first_fault(chain.length, chain.head)
    if chain.closed and not fault:
        return Fault(chain.length + 1, "can never be written: the chain is marked closed")
    return fault


def check_and_record(chain: Chain, now: dt.datetime) -> ChainCheck:
    fault = first_fault(chain)
    if fault:
        logger.error("The Agent Log %s does not hold: %s. Run verify_log.", chain.pk, fault)
    result = {"at": now, "entries": chain.length, "problem": str(fault or "")}
    return ChainCheck.objects.update_or_create(chain=chain, defaults=result)[0]
