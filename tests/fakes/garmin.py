"""Garmin's Personal API, with one account.

The paths, headers and token are those of Garmin's own client, version 1.0.0. The limits and the
empty replies are as users have reported them, the strictest where they differ.
"""

import base64
import datetime as dt
import io
import itertools
import json
import math
import uuid
import zipfile

from django.utils import timezone

from athletes import connections
from tests import fit_writer
from tests.fakes.server import Fake, Response, route

TOKEN = "/personalapitoken-service/personal-api/personal-api-key/token"
TOKEN_LIFE_S = 24 * 3600
LIMIT, LARGEST_PAGE, MOST_DAYS = 100, 62, 28
NO_CONTENT = Response(status=204)


def error(status, name):
    return Response({"clientMessage": name, "errorId": str(uuid.uuid4()), "error": name}, status)


def now():
    return timezone.now().timestamp()


class FakeGarmin(Fake):
    hosts = ("personal.connectapi.garmin.com",)
    service = "garmin"

    def __init__(self):
        super().__init__()
        self.key, self.name = "9f2c41d7personalkey", "5b1e7c0a-ada"
        self.activities, self.files, self.days, self.tokens = [], {}, {}, {}
        # The limit's window is not published. Waits of under a minute have been seen.
        self.window_s, self.counted = 60, []
        self.refused = self.busiest = 0
        self.ids = itertools.count(21_000_000_001)

    def connect(self, rider):
        return connections.connect(
            rider.athlete, "garmin", rider.origin, secrets={"key": self.key}, remote_id=self.name
        )

    def add_activity(self, start, file=None, kind="road_biking", seconds=3600, **fields):
        """`start` is on the clock of the place. One with no file was typed in."""
        activity = {
            "activityId": next(self.ids),
            "activityName": "Paris Road Cycling",
            "activityType": {"typeId": 10, "typeKey": kind, "parentTypeId": 2},
            "eventType": {"typeId": 9, "typeKey": "uncategorized"},
            "startTimeLocal": f"{start:%Y-%m-%d %H:%M:%S}",
            "startTimeGMT": f"{start.astimezone(dt.UTC):%Y-%m-%d %H:%M:%S}",
            "duration": float(seconds),
            "elapsedDuration": float(seconds),
            "movingDuration": seconds / 10,
            "startLatitude": 48.8584,
            "activityTrainingLoad": 3.7,
            "trainingStressScore": 4.0,
            "manualActivity": not file,
            "manufacturer": "GARMIN" if file else None,
            **fields,
        }
        self.activities.append(activity)
        self.files[str(activity["activityId"])] = file
        return activity

    def add_ride(self, start, seconds=720, **fields):
        file = fit_writer.ride(start, seconds=seconds, power=250)
        return self.add_activity(start, file, seconds=seconds, **fields)

    def night(self, day, **values):
        """Any of sleep_hours, hrv, resting_hr, stress, body_battery and nap_minutes."""
        self.days[day] = self.days.get(day, {}) | values

    def answer(self, request):
        self.counted = [at for at in self.counted if at > now() - self.window_s] + [now()]
        self.busiest = max(self.busiest, len(self.counted))
        if len(self.counted) > LIMIT:
            self.refused += 1
            wait = math.ceil(self.counted[-LIMIT] + self.window_s - now())
            body = {"count": len(self.counted), "limit": LIMIT, "retryInSeconds": wait}
            return Response(body, 429)
        if request.path != TOKEN and self.tokens.get(request.bearer, 0) <= now():
            return error(401, "NotAuthorizedException")
        answer = super().answer(request)
        return Response(answer.body, answer.status, {"CF-Ray": "9a7d-CDG", **answer.headers})

    @route("POST", TOKEN)
    def token(self, request):
        if request.headers["Authorization"] != f"ApiKey {self.key}":
            return error(401, "NotAuthorizedException")
        if request.headers["Accept"] not in ("*/*", "text/plain"):
            return error(406, "NotAcceptableException")
        claims = {"iat": int(now()), "exp": int(now()) + TOKEN_LIFE_S, "jti": uuid.uuid4().hex}
        parts = (json.dumps(each).encode() for each in ({"alg": "RS256"}, claims, "signature"))
        token = ".".join(base64.urlsafe_b64encode(part).decode().rstrip("=") for part in parts)
        self.tokens[token] = claims["exp"]
        return Response(f"{token}\n", headers={"Content-Type": "text/plain"})

    @route("GET", "/userprofile-service/userprofile/settings")
    def profile(self, request):
        return {"displayName": self.name, "measurementSystem": "metric", "timeZone": "Europe/Paris"}

    @route("GET", "/activitylist-service/activities/search/activities")
    def search(self, request):
        query = {"start": 0, "limit": 99, "startDate": "0", "endDate": "9"} | request.query
        start, limit = int(query["start"]), int(query["limit"])
        if limit > LARGEST_PAGE:
            return Response(status=500)
        first, last = query["startDate"], query["endDate"]
        found = [each for each in self.activities if first <= each["startTimeLocal"][:10] <= last]
        found.sort(key=lambda each: each["startTimeLocal"], reverse=True)
        return found[start : start + limit]

    @route("GET", r"/download-service/files/activity/(\d+)")
    def download(self, request, activity_id):
        if "application/x-zip-compressed" not in request.headers["Accept"]:
            return error(406, "NotAcceptableException")
        if not (file := self.files.get(activity_id)):
            return error(404, "NotFoundException")
        with zipfile.ZipFile(stream := Streamed(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(f"{activity_id}_ACTIVITY.fit", file)
        return Response(stream.getvalue(), headers={"Content-Type": "application/x-zip-compressed"})

    @route("GET", "/sleep-service/sleep/dailySleepSummariesByDate")
    def sleeps(self, request):
        if not (days := self.asked(request.query["startDate"], request.query["endDate"])):
            return Response(status=400)
        return [
            {
                "calendarDate": str(day),
                "sleepTimeSeconds": (hours := values.get("sleep_hours")) and round(hours * 3600),
                "napTimeSeconds": values.get("nap_minutes", 0) * 60 if values else None,
                "sleepWindowConfirmed": bool(hours) or None,
            }
            for day, values in days.items()
        ]

    @route("GET", r"/hrv-service/hrv/daily/([\d-]+)/([\d-]+)")
    def hrv(self, request, first, last):
        if not (days := self.asked(first, last)):
            return Response(status=400)
        if not any("hrv" in values for values in days.values()):
            return NO_CONTENT
        summaries = [
            {"calendarDate": str(day), "weeklyAvg": 99, "lastNightAvg": values.get("hrv")}
            for day, values in days.items()
            if values
        ]
        return {"hrvSummaries": summaries, "userProfilePk": 4711}

    @route("GET", "/usersummary-service/v2/dailysummaries")
    def summaries(self, request):
        if not (days := self.asked(request.query["startDate"], request.query["endDate"])):
            return Response(status=500)
        return {"data": [self.summary(day, values) for day, values in days.items() if values]}

    def summary(self, day, values):
        battery = values.get("body_battery")
        return {
            "calendarDate": str(day),
            "heartRate": {"restingValue": values.get("resting_hr"), "minValue": 41},
            "stress": {"avgLevel": values.get("stress", -1), "maxLevel": 97},
            "bodyBattery": battery and {"latestValue": battery, "maxValue": 100, "minValue": 5},
        }

    def asked(self, first, last):
        """Each day's values. Empty if the range is refused."""
        first, last = dt.date.fromisoformat(first), dt.date.fromisoformat(last)
        days = [first + dt.timedelta(n) for n in range((last - first).days + 1)]
        return {day: self.days.get(day, {}) for day in days} if len(days) <= MOST_DAYS else {}


class Streamed(io.BytesIO):
    """A ZIP that is written as it is sent gives each file's size only after the file."""

    def seek(self, *_):
        raise OSError
