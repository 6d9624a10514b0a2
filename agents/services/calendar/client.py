"""Fetching one calendar."""

import codecs
import re

from athletes.clients import public
from athletes.clients.errors import Failed, Unavailable

KEY = "calendar"
HOSTS = "CALENDAR_HOSTS"
WEBCAL = re.compile(r"^webcals?://", re.IGNORECASE)


def find(pasted: str) -> tuple[str, bytes]:
    """The address to ask from now on, and the calendar."""
    address = WEBCAL.sub("https://", pasted)
    try:
        return address, fetch(address)
    except Unavailable:
        # webcal:// does not say which is meant. Only at home is a secret sent in clear on a guess.
        if not (pasted.lower().startswith("webcal:") and public.Target.of(address).is_in(HOSTS)):
            raise
    address = WEBCAL.sub("http://", pasted)
    return address, fetch(address)


def fetch(address: str) -> bytes:
    headers = {"Accept": "text/calendar, */*;q=0.5"}
    reply = public.call(KEY, "GET", address, hosts_setting=HOSTS, headers=headers)
    if reply.status in (401, 403):
        raise Failed(f"The server does not let this site read the calendar (HTTP {reply.status}).")
    if reply.status in (404, 410):
        raise Failed(f"No calendar is shared at the address (HTTP {reply.status}).")
    if not reply.ok:
        raise Failed(f"The server refused the request (HTTP {reply.status}).")
    data = reply.body.removeprefix(codecs.BOM_UTF8).strip()
    if data[:15].upper() != b"BEGIN:VCALENDAR":
        raise Unavailable("The address gave a web page or the like, and not an iCalendar file.")
    # Half a calendar would pass for free time.
    if data[-13:].upper() != b"END:VCALENDAR":
        raise Unavailable("The calendar was cut short.")
    return data
