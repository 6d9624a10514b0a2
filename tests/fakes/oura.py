"""Oura's API v2."""

import datetime as dt
import hmac
import json
import uuid

from django.utils import timezone

from tests.fakes.oauth import CLIENT_ID, CLIENT_SECRET, OAuthFake
from tests.fakes.server import Response, route

COLLECTIONS = ("daily_readiness", "sleep", "rest_mode_period", "daily_stress")


def problem(status, title):
    return Response({"status": status, "title": title}, status)


class FakeOura(OAuthFake):
    service = "oura"
    hosts = ("cloud.ouraring.com", "api.ouraring.com", "moi.ouraring.com")
    usual_scopes = ("daily",)
    lifetime = 86400
    page_size = 50
    # Registered at developer.ouraring.com, so that only the newer token address knows it.
    is_new_app = True
    is_member = True
    # Which of the two date bounds are left out. Each has been reported.
    exclusive = ("start_date", "end_date")

    def __init__(self):
        super().__init__()
        self.records, self.subscriptions = {name: [] for name in COLLECTIONS}, {}

    def night(self, day, readiness=80, hrv=60, resting_hr=50, sleep_hours=7.5, temperature=0.0):
        """Replaces the day's records. Without `readiness` or `sleep_hours`, there is none."""
        for name in ("daily_readiness", "sleep"):
            self.records[name] = [r for r in self.records[name] if r["day"] != str(day)]
        if readiness is not None:
            self._add(
                "daily_readiness",
                day=str(day),
                timestamp=f"{day}T00:00:00+00:00",
                score=readiness,
                temperature_deviation=temperature,
                temperature_trend_deviation=0.9,
                # Scores, although they are named like measurements.
                contributors={"hrv_balance": 99, "resting_heart_rate": 98},
            )
        if sleep_hours is not None:
            self.sleep(day, sleep_hours, hrv, resting_hr)

    def sleep(self, day, hours, hrv=None, resting_hr=None, kind="long_sleep"):
        self._add(
            "sleep",
            day=str(day),
            type=kind,
            bedtime_start=f"{day - dt.timedelta(1)}T22:30:00+01:00",
            bedtime_end=f"{day}T06:00:00+01:00",
            time_in_bed=round(hours * 3600) + 1800,
            total_sleep_duration=round(hours * 3600),
            average_hrv=hrv,
            lowest_heart_rate=resting_hr,
            average_heart_rate=77.5,
            hrv={"interval": 300, "items": [None, 41], "timestamp": f"{day}T00:00:00+01:00"},
        )

    def stress(self, day, minutes):
        days = self.records["daily_stress"]
        days[:] = [each for each in days if each["day"] != str(day)]
        seconds = minutes and minutes * 60
        self._add(
            "daily_stress", day=str(day), stress_high=seconds, recovery_high=900, day_summary=None
        )

    def rest_mode(self, start, end=None):
        periods = self.records["rest_mode_period"]
        periods[:] = [period for period in periods if period["start_day"] != str(start)]
        self._add("rest_mode_period", start_day=str(start), end_day=end and str(end), episodes=[])

    def event(self, secret=CLIENT_SECRET, age=0, body=None, **fields):
        """A webhook's body and headers, as arguments for the test client's `post`."""
        event = {"event_type": "create", "data_type": "sleep", "object_id": uuid.uuid4().hex}
        # Spaced so that parsing and serialising it again would break the signature.
        body = body or json.dumps({**event, "user_id": self.user_id, **fields}, indent=3).encode()
        at = str(int(timezone.now().timestamp() - age))
        signature = hmac.digest(secret.encode(), at.encode() + body, "sha256").hex().upper()
        headers = {"x-oura-signature": signature, "x-oura-timestamp": at}
        return {"data": body, "content_type": "application/json", "headers": headers}

    def _add(self, collection, **record):
        self.records[collection].append({"id": uuid.uuid4().hex, **record})

    @route("GET", "/oauth/authorize")
    def authorize(self, request):
        if not request.query["redirect_uri"].startswith(("https://", "http://localhost")):
            return Response({"error": "invalid_request"}, 400)
        return self.consent_page(request)

    @route("POST", "/oauth/token")
    def older_token(self, request):
        if not self.is_new_app:
            return self.token_endpoint(request)
        if request.form["grant_type"] == "refresh_token":
            return Response({"status": 400, "error": "invalid_request"}, 400)
        self.codes.pop(request.form["code"], None)
        return problem(401, "Unauthorized")

    @route("POST", "/oauth/v2/ext/oauth-token")
    def newer_token(self, request):
        if self.is_new_app:
            return self.token_endpoint(request)
        return Response({"error": "invalid_client"}, 401)

    @route("POST", "/oauth/v2/ext/oauth-revoke")
    def newer_revocation(self, request):
        if not (self.is_new_app and self.knows_client(request)):
            return Response({"error": "invalid_client"}, 401)
        if request.form["token"] in self.refresh_tokens:
            self.revoke()
        self.access_tokens.pop(request.form["token"], None)
        return Response()

    @route("GET", "/oauth/revoke")
    def older_revocation(self, request):
        if self.is_new_app or request.query["access_token"] not in self.access_tokens:
            return problem(401, "Invalid Access Token")
        self.revoke()
        return {}

    @route("GET", "/v2/usercollection/(\\w+)")
    def collection(self, request, name):
        if request.bearer not in self.access_tokens:
            return problem(401, "Invalid Access Token")
        if name == "personal_info":
            return {"id": self.user_id, "email": None}
        if not self.is_member or "daily" not in self.access_tokens[request.bearer]:
            return Response({"detail": "Forbidden"}, 403)
        bounds = [request.query[bound] for bound in ("start_date", "end_date")]
        left_out = [request.query[bound] for bound in self.exclusive]
        found = [
            record
            for record in self.records[name]
            if bounds[0] <= (day := record.get("day") or record["start_day"]) <= bounds[1]
            and day not in left_out
        ]
        start = int(request.query.get("next_token", 0))
        end = start + self.page_size
        page = {"data": found[start:end], "next_token": str(end) if found[end:] else None}
        return Response(page, headers={"X-Request-Id": f"oura-{len(self.requests)}"})

    @route("GET", "/v2/webhook/subscription")
    def list_subscriptions(self, request):
        return self._refuse_app(request) or list(self.subscriptions.values())

    @route("POST", "/v2/webhook/subscription")
    def subscribe(self, request):
        if refusal := self._refuse_app(request):
            return refusal
        asked, pair = request.json, ("event_type", "data_type")
        if any(all(held[k] == asked[k] for k in pair) for held in self.subscriptions.values()):
            return Response({"detail": "Subscription already exists"}, 422)
        key = uuid.uuid4().hex
        self.subscriptions[key] = {"id": key, **asked}
        return Response(self.renew(request, key), 201)

    @route("PUT", "/v2/webhook/subscription/renew/(\\w+)")
    def renew(self, request, key):
        if key not in self.subscriptions:
            return problem(403, "Forbidden")
        expiry = timezone.now().replace(tzinfo=None) + dt.timedelta(90)
        self.subscriptions[key]["expiration_time"] = expiry.isoformat()
        return self._refuse_app(request) or self.subscriptions[key]

    @route("DELETE", "/v2/webhook/subscription/(\\w+)")
    def unsubscribe(self, request, key):
        if refusal := self._refuse_app(request):
            return refusal
        found = self.subscriptions.pop(key, None)
        return Response(status=204) if found else problem(403, "Forbidden")

    def _refuse_app(self, request):
        client = (request.headers["x-client-id"], request.headers["x-client-secret"])
        return None if client == (CLIENT_ID, CLIENT_SECRET) else problem(401, "Unauthorized")
