"""Published calendars, at addresses shaped as each vendor's are. An unshared one gives 404."""

import gzip
import itertools

from django.utils import timezone

from agents.services.calendar import reading
from tests.fakes.server import Fake, Response, route

ICLOUD = "webcal://p42-caldav.icloud.com/published/2/unguessable-one"
OUTLOOK = "https://outlook.office365.com/owa/calendar/a1@example.org/unguessable-two/calendar.ics"
NEXTCLOUD = "https://cloud.example.org/remote.php/dav/public-calendars/unguessable-three?export"
GOOGLE = "https://calendar.google.com/calendar/ical/ada@gmail.com/private-unguessable/basic.ics"
TITLE = "Secret merger talks"
_ids = itertools.count()


def event(*lines, uid=None, title=TITLE):
    """Lines may also be given in one string, with " | " between them."""
    given = [each for line in lines for each in line.split(" | ")]
    uid = uid or f"event-{next(_ids)}"
    return ["BEGIN:VEVENT", f"UID:{uid}", f"SUMMARY:{title}", *given, "END:VEVENT"]


def outlook_zone(name, winter, summer):
    """As Exchange writes one: under a name of its own, with rules from the year 1601."""
    lines = ["BEGIN:VTIMEZONE", f"TZID:{name}"]
    for part, hour, month, old, new in (
        ("STANDARD", 3, 10, summer, winter),
        ("DAYLIGHT", 2, 3, winter, summer),
    ):
        lines += [f"BEGIN:{part}", f"DTSTART:16010101T0{hour}0000", f"TZOFFSETFROM:{old}"]
        lines += [f"TZOFFSETTO:{new}", f"RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=-1SU;BYMONTH={month}"]
        lines += [f"END:{part}"]
    return [*lines, "END:VTIMEZONE"]


def ics(*parts):
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Fake//EN"]
    for line in itertools.chain(*parts):
        lines.append("\r\n ".join(line[at : at + 74] for at in range(0, len(line), 74)))
        if line == "BEGIN:VEVENT":
            lines.append(f"DTSTAMP:{timezone.now():%Y%m%dT%H%M%SZ}")
    return "\r\n".join([*lines, "END:VCALENDAR", ""]).encode()


class FakeCalendars(Fake):
    hosts = tuple(each.split("/")[2] for each in (ICLOUD, OUTLOOK, NEXTCLOUD, GOOGLE))

    def __init__(self):
        super().__init__()
        # By address: its parts, or the file itself.
        self.published = {}

    def connect(self, rider, *parts, address=ICLOUD):
        self.published[address] = list(parts)
        return reading.add(rider.athlete, address, {}, rider.origin)

    @route("GET", ".*")
    def get(self, request):
        asked = f"//{request.host}{request.path}"
        found = [v for k, v in self.published.items() if k.removesuffix("?export").endswith(asked)]
        if not found:
            return Response("<html>Not found</html>", 404)
        if asked in NEXTCLOUD and "export" not in request.query:
            return Response("This is the WebDAV interface. It can only be accessed by clients.")
        body = found[0] if isinstance(found[0], bytes) else ics(*found[0])
        headers = {"Content-Type": "text/calendar; charset=utf-8"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = gzip.compress(body), "gzip"
        return Response(body, headers=headers)
