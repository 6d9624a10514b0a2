"""Google Calendar. Every request is checked against the discovery document in Google's client."""

import copy
import datetime as dt
import itertools
import json
import re
from zoneinfo import ZoneInfo

from googleapiclient.discovery_cache import get_static_doc

from agents.services.google.sign_in import BUSY_TIMES, EVENTS
from tests.fakes.oauth import OAuthFake
from tests.fakes.server import Response, route

DISCOVERY = json.loads(get_static_doc("calendar", "v3"))
METHODS = [m for r in DISCOVERY["resources"].values() for m in r["methods"].values()]
JSON_TYPES = {"string": str, "boolean": bool, "integer": int, "array": list, "object": dict}
ONE_EVENT = r"/calendar/v3/calendars/primary/events/([^/]+)"


def error(status, reason, **headers):
    body = {"error": {"code": status, "errors": [{"domain": "global", "reason": reason}]}}
    return Response(body, status, headers)


def method_of(request):
    for method in METHODS:
        path = re.sub(r"\{\w+\}", "[^/]+", DISCOVERY["basePath"] + method["path"])
        if method["httpMethod"] == request.method and re.fullmatch(path, request.path):
            return method
    raise LookupError(f"Google has no {request.method} {request.path}")


def check_shape(value, schema, where):
    schema = DISCOVERY["schemas"][schema["$ref"]] if "$ref" in schema else schema
    if value is None:
        return
    assert isinstance(value, JSON_TYPES[schema["type"]]), f"{where} is not {schema['type']}"
    if schema.get("format") == "date-time":
        assert dt.datetime.fromisoformat(value).tzinfo, f"{where} has no offset"
    elif schema.get("format") == "date":
        dt.date.fromisoformat(value)
    elif isinstance(value, list):
        for item in value:
            check_shape(item, schema["items"], where)
    elif isinstance(value, dict):
        for name, inner in value.items():
            known = schema.get("properties", {}).get(name) or schema.get("additionalProperties")
            assert known, f"{where} has no field {name}"
            check_shape(inner, known, f"{where}.{name}")


def merged(old, patch):
    new = dict(old)
    for name, value in patch.items():
        new[name] = merged(old.get(name, {}), value) if isinstance(value, dict) else value
    return {name: value for name, value in new.items() if value is not None}


class FakeGoogle(OAuthFake):
    service = "google"
    hosts = ("accounts.google.com", "oauth2.googleapis.com", "www.googleapis.com")
    usual_scopes = (EVENTS,)
    user_id = ""
    refresh_tokens_are_single_use = False

    def __init__(self, zone="Europe/Paris"):
        super().__init__()
        self.zone, self.events, self.etags = ZoneInfo(zone), {}, itertools.count(1)
        # By calendar id, the (start, end) of each busy time.
        self.other_calendars = {}
        self.page_size = 250

    # What the athlete does in their own calendar.

    def add(self, summary, start, minutes=60, **fields):
        """A date for `start` makes an all-day event."""
        event = {"id": f"own{len(self.events)}", "summary": summary, **self.times(start, minutes)}
        return self.store({**event, **fields})

    def add_series(self, summary, first, minutes, days):
        """Returns each occurrence's id."""
        series = self.add(summary, first, minutes, recurrence=[f"RRULE:FREQ=DAILY;COUNT={days}"])
        return [
            self.add(summary, start, minutes, id=f"{series}_{n}", recurringEventId=series)
            for n, start in enumerate(first + dt.timedelta(n) for n in range(days))
        ]

    def edit(self, event_id, **fields):
        self.store({**self.events[event_id], **fields})

    def move(self, event_id, start, minutes=None):
        begins, ends = self.span(self.events[event_id])
        self.edit(event_id, **self.times(start, minutes or (ends - begins).total_seconds() / 60))

    def remove(self, event_id):
        self.store({"id": event_id, "status": "cancelled"})

    def live(self):
        return [event for event in self.events.values() if event["status"] != "cancelled"]

    def shows(self, event_id):
        """Its title, its start on the calendar's clock, and its minutes."""
        event = self.events[event_id]
        begins, ends = self.span(event)
        when = event["start"].get("date") or f"{begins.astimezone(self.zone):%Y-%m-%d %H:%M}"
        return event["summary"], when, round((ends - begins).total_seconds() / 60)

    def reminds_at(self, event_id):
        """The calendar's default is ten minutes before, and all-day events get it too."""
        event = self.events[event_id]
        chosen = event.get("reminders", {"useDefault": True})
        reminders = [{"minutes": 10}] if chosen["useDefault"] else chosen.get("overrides", [])
        start = self.span(event)[0].astimezone(self.zone)
        return [f"{start - dt.timedelta(minutes=each['minutes']):%H:%M}" for each in reminders]

    def writes(self):
        return self.seen(r"(POST|PATCH|DELETE) .*/events")

    def times(self, start, minutes):
        if isinstance(start, dt.datetime):
            end = start + dt.timedelta(minutes=minutes)
            return {"start": {"dateTime": start.isoformat()}, "end": {"dateTime": end.isoformat()}}
        return {"start": {"date": str(start)}, "end": {"date": str(start + dt.timedelta(1))}}

    def span(self, event):
        texts = [event[side].get("dateTime") or event[side]["date"] for side in ("start", "end")]
        moments = map(dt.datetime.fromisoformat, texts)
        return [moment.replace(tzinfo=moment.tzinfo or self.zone) for moment in moments]

    def store(self, event):
        etag = f'"{next(self.etags)}"'
        self.events[event["id"]] = {"status": "confirmed", **copy.deepcopy(event), "etag": etag}
        return event["id"]

    # The service.

    def answer(self, request):
        if request.host == "www.googleapis.com":
            method = method_of(request)
            assert set(request.query) <= {*method.get("parameters", {}), *DISCOVERY["parameters"]}
            if "request" in method:
                check_shape(request.json, method["request"], method["id"])
            if request.bearer not in self.access_tokens:
                return error(401, "authError")
            if not set(self.access_tokens[request.bearer]) & set(method["scopes"]):
                return error(403, "insufficientPermissions")
        return super().answer(request)

    def as_sent(self, event):
        """Google answers in the calendar's own zone, whatever it was sent."""
        event = copy.deepcopy(event)
        for side in ("start", "end"):
            if text := event.get(side, {}).get("dateTime"):
                local = dt.datetime.fromisoformat(text).astimezone(self.zone)
                event[side]["dateTime"] = local.isoformat()
        return event

    @route("GET", "/o/oauth2/v2/auth")
    def authorize(self, request):
        assert (request.query["access_type"], request.query["prompt"]) == ("offline", "consent")
        assert set(request.query["scope"].split()) <= {EVENTS, BUSY_TIMES}
        return self.consent_page(request)

    @route("POST", "/token")
    def token(self, request):
        return self.token_endpoint(request)

    @route("POST", "/revoke")
    def revoke_token(self, request):
        if request.form["token"] not in (*self.access_tokens, *self.refresh_tokens):
            return Response({"error": "invalid_token"}, 400)
        self.revoke()
        return {}

    @route("GET", "/calendar/v3/calendars/primary/events")
    def list_events(self, request):
        query = request.query
        assert query["singleEvents"] == "true"
        low, high = (dt.datetime.fromisoformat(query[end]) for end in ("timeMin", "timeMax"))
        single = [event for event in self.live() if "recurrence" not in event]
        found = [e for e in single if self.span(e)[1] > low and self.span(e)[0] < high]
        page = {"kind": "calendar#events", "summary": "ada@example.org", "timeZone": self.zone.key}
        # A page can be empty and still have another after it.
        if "pageToken" not in query and len(found) > self.page_size:
            return {**page, "nextPageToken": "0"}
        first = int(query.get("pageToken", 0))
        last = first + self.page_size
        more = {"nextPageToken": str(last)} if last < len(found) else {}
        return {**page, **more, "items": [self.as_sent(event) for event in found[first:last]]}

    @route("POST", "/calendar/v3/calendars/primary/events")
    def insert(self, request):
        event = merged({}, request.json)
        assert re.fullmatch(r"[a-v0-9]{5,1024}", event["id"])
        return error(409, "duplicate") if event["id"] in self.events else self.accept(event)

    @route("GET", ONE_EVENT)
    def get(self, request, event_id):
        event = self.events.get(event_id)
        return self.as_sent(event) if event else error(404, "notFound")

    @route("PATCH", ONE_EVENT)
    def patch(self, request, event_id):
        refusal = self.refusal(request, event_id)
        return refusal or self.accept(merged(self.events[event_id], request.json))

    @route("DELETE", ONE_EVENT)
    def delete(self, request, event_id):
        return self.refusal(request, event_id) or self.remove(event_id) or Response(status=204)

    @route("POST", "/calendar/v3/freeBusy")
    def free_busy(self, request):
        def one(name):
            if name not in self.other_calendars:
                return {"errors": [{"domain": "global", "reason": "notFound"}], "busy": []}
            spans = self.other_calendars[name]
            return {"busy": [{"start": a.isoformat(), "end": b.isoformat()} for a, b in spans]}

        return {"calendars": {item["id"]: one(item["id"]) for item in request.json["items"]}}

    def refusal(self, request, event_id):
        if event_id not in self.events:
            return error(404, "notFound")
        if self.events[event_id]["status"] == "cancelled":
            return error(410, "deleted")
        is_stale = request.headers["If-Match"] != self.events[event_id]["etag"]
        return error(412, "conditionNotMet") if is_stale else None

    def accept(self, event):
        kinds = [{"date", "dateTime"} & set(event[side]) for side in ("start", "end")]
        if kinds[0] != kinds[1] or len(kinds[0]) != 1:
            return error(400, "invalid")
        if all(event.get("reminders", {}).get(name) for name in ("useDefault", "overrides")):
            return error(400, "cannotUseDefaultRemindersAndSpecifyOverride")
        if self.span(event)[1] < self.span(event)[0]:
            return error(400, "timeRangeEmpty")
        return self.as_sent(self.events[self.store(event)])
