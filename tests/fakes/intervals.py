"""intervals.icu, with one athlete."""

import base64
import datetime as dt
import gzip
import itertools
import re

from django.utils import timezone

from athletes import connections
from tests.fakes.server import Fake, Response, route

ME = "/api/v1/athlete/0"
NOT_FOUND = Response({"status": 404, "error": "Not found"}, 404)
DURATION = re.compile(r"(?<!\S)(?=\d)(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?(?!\S)")
METRES = re.compile(r"(\d+)mtr\b")
REPEAT = re.compile(r"(\d+)x$")
TARGET = re.compile(r"(\d+)(?:-(\d+))?%(?: (Pace|LTHR))?")
INTENSITY = re.compile(r" intensity=(warmup|active|interval|recovery|rest|cooldown)\b")
TARGETS = {None: ("power", "%ftp"), "Pace": ("pace", "%pace"), "LTHR": ("hr", "%lthr")}
# The activity types of its OpenAPI document.
TYPES = """
AlpineSki BackcountrySki Badminton Canoeing Crossfit Cyclocross EBikeRide EMountainBikeRide
Elliptical Golf GravelRide Handcycle HighIntensityIntervalTraining Hike Hockey IceSkate InlineSkate
Kayaking Kitesurf MountainBikeRide NordicSki OpenWaterSwim Other Padel Pickleball Pilates
Racquetball Ride RockClimbing RollerSki Rowing Rugby Run Sail Skateboard Snowboard Snowshoe Soccer
Squash StairStepper StandUpPaddling Surfing Swim TableTennis Tennis TrackRide TrailRun Transition
Velomobile VirtualRide VirtualRow VirtualRun VirtualSki Walk WaterSport WeightTraining Wheelchair
Windsurf Workout Yoga
"""
UNKNOWN_TYPE = Response({"status": 400, "error": "JSON parse error"}, 400)


class FakeIntervals(Fake):
    hosts = ("intervals.icu",)

    def __init__(self):
        super().__init__()
        self.key, self.athlete_id = "3kq9w7x2personalkey", "i4711"
        self.activities, self.files, self.wellness, self.events = [], {}, [], {}
        self.sport_settings = []
        # Kinds of target that are dropped without a word.
        self.drops = set()
        self.ids = itertools.count(7001)

    def connect(self, rider, **options):
        return connections.connect(
            rider.athlete,
            "intervals",
            rider.origin,
            secrets={"key": self.key},
            remote_id=self.athlete_id,
            options={"send_workouts": True, **options},
        )

    def add_activity(self, start, file=None, **fields):
        """`start` is in the athlete's zone."""
        activity = {
            "id": f"i{next(self.ids)}",
            "type": "Ride",
            "name": "Morning ride",
            "start_date": f"{start.astimezone(dt.UTC):%Y-%m-%dT%H:%M:%SZ}",
            "start_date_local": f"{start:%Y-%m-%dT%H:%M:%S}",
            "moving_time": 3600,
            "elapsed_time": 3600,
            "icu_training_load": 55,
            "source": "UPLOAD" if file else "MANUAL",
            "file_type": "fit" if file else None,
            **fields,
        }
        self.activities.append(activity)
        if file:
            self.files[activity["id"]] = gzip.compress(file)
        return activity

    def add_strava_stub(self, start):
        stub = {
            "id": str(next(self.ids)),
            "icu_athlete_id": self.athlete_id,
            "start_date_local": f"{start:%Y-%m-%dT%H:%M:%S}",
            "source": "STRAVA",
            "_note": "STRAVA activities are not available via the API",
        }
        self.activities.append(stub)
        return stub

    def add_event(self, day, name, minutes=60, **fields):
        """One of the athlete's own."""
        event = {
            "id": next(self.ids),
            "category": "WORKOUT",
            "type": "Ride",
            "name": name,
            "start_date_local": f"{day}T00:00:00",
            "moving_time": minutes and minutes * 60,
            "external_id": None,
            **fields,
        }
        self.events[event["id"]] = event
        return event

    def answer(self, request):
        expected = base64.b64encode(f"API_KEY:{self.key}".encode()).decode()
        if request.headers["User-Agent"].startswith("python"):
            return Response("<html>Just a moment…</html>", 403)
        if request.headers["Authorization"] != f"Basic {expected}":
            return Response({"status": 401, "error": "Unauthorized"}, 401)
        return super().answer(request)

    @route("GET", ME)
    def athlete(self, request):
        return {"id": self.athlete_id, "name": "Ada", "icu_garmin_upload_workouts": True}

    @route("GET", f"{ME}/wellness")
    def list_wellness(self, request):
        first, last = request.query["oldest"], request.query["newest"]
        days = [day for day in self.wellness if first <= day["id"] <= last]
        return Response(days, headers={"CF-Ray": "8f1c-CDG"})

    @route("GET", f"{ME}/sport-settings")
    def list_sport_settings(self, request):
        return self.sport_settings

    @route("GET", f"{ME}/activities")
    def list_activities(self, request):
        # Compared as text, so a bare date as `newest` leaves out that day.
        first, last = request.query["oldest"], request.query["newest"]
        found = [each for each in self.activities if first <= each["start_date_local"] <= last]
        found.sort(key=lambda each: each["start_date_local"], reverse=True)
        if fields := request.query.get("fields"):
            return [{n: a[n] for n in fields.split(",") if a.get(n) is not None} for a in found]
        return found

    @route("GET", r"/api/v1/activity/(\w+)/file")
    def file(self, request, activity_id):
        return self.files.get(activity_id, NOT_FOUND)

    @route("GET", f"{ME}/events")
    def list_events(self, request):
        first = request.query.get("oldest", str(timezone.now().date()))
        last = request.query.get("newest", str(dt.date.fromisoformat(first) + dt.timedelta(6)))
        return [e for e in self.events.values() if first <= e["start_date_local"][:10] <= last]

    @route("GET", rf"{ME}/events/(\d+)")
    def event(self, request, event_id):
        return self.events.get(int(event_id), NOT_FOUND)

    @route("POST", f"{ME}/events/bulk")
    def create_events(self, request):
        """With a personal key, `upsert` may match nothing. Here it never does."""
        if not {"upsertOnUid", "updatePlanApplied"} <= set(request.query):
            return Response({"status": 400, "error": "Required parameter is missing"}, 400)
        if any(event["type"] not in TYPES.split() for event in request.json):
            return UNKNOWN_TYPE
        return [self.write({"id": next(self.ids)}, event) for event in request.json]

    @route("PUT", rf"{ME}/events/(\d+)")
    def update_event(self, request, event_id):
        event = self.events.get(int(event_id))
        if request.json.get("type", "Ride") not in TYPES.split():
            return UNKNOWN_TYPE
        return self.write(event, request.json) if event else NOT_FOUND

    @route("PUT", f"{ME}/events/bulk-delete")
    def delete_events(self, request):
        deleted = [self.events.pop(each.get("id"), None) for each in request.json]
        return {"eventsDeleted": sum(map(bool, deleted))}

    def write(self, event, fields):
        event |= fields
        steps, seconds = [], 0
        for block in filter(None, event.get("description", "").split("\n\n")):
            lines = block.splitlines()
            inner = [self._step(line) for line in lines if line.lstrip().startswith("-")]
            repeat = REPEAT.search(lines[0])
            reps = int(repeat[1]) if repeat else 1
            steps += [{"reps": reps, "steps": inner}] if repeat else inner
            seconds += reps * sum(step["duration"] for step in inner)
        event["workout_doc"] = {"steps": steps}
        event["moving_time"] = seconds or event.get("moving_time")
        self.events[event["id"]] = event
        return event

    def _step(self, line):
        if metres := METRES.search(line):
            step = {"distance": int(metres[1]), "duration": int(metres[1])}
        else:
            hours, minutes, seconds = (int(n or 0) for n in DURATION.search(line).groups())
            step = {"duration": 3600 * hours + 60 * minutes + seconds}
        if target := TARGET.search(line):
            name, units = TARGETS[target[3]]
            start, end = int(target[1]), int(target[2] or target[1])
            ends = {"start": start, "end": end} if target[2] else {"value": start}
            if name not in self.drops:
                step[name] = ends | {"units": units}
        if intensity := INTENSITY.search(line):
            step["intensity"] = intensity[1]
        return step | {word: True for word in ("ramp", "freeride") if word in line.split()}
