"""WHOOP's API v2."""

import base64
import datetime as dt
import hmac
import json
import uuid

from django.utils import timezone

from tests.fakes.oauth import CLIENT_SECRET, OAuthFake
from tests.fakes.server import Response, route

LISTS = {"recovery": "read:recovery", "activity/sleep": "read:sleep", "cycle": "read:cycles"}
REFUSED = Response("Authorization was not valid", 401)


def scored(state, **score):
    return {"score_state": state, **({"score": score} if state == "SCORED" else {})}


def utc(moment):
    return f"{moment.astimezone(dt.UTC):%Y-%m-%dT%H:%M:%S}.000Z"


class FakeWhoop(OAuthFake):
    service = "whoop"
    hosts = ("api.prod.whoop.com",)
    usual_scopes = (*LISTS.values(), "read:profile", "offline")
    user_id = 10129
    offset = "+01:00"

    def __init__(self):
        super().__init__()
        # Each list's records, by when their sleep began.
        self.records = {name: {} for name in LISTS}

    def night(
        self,
        day,
        readiness=80,
        hrv=60,
        resting_hr=50,
        sleep_hours=7.5,
        temperature=0.0,
        *,
        state="SCORED",
        calibrating=False,
    ):
        """Replaces the day's records. Without `readiness`, the recovery is still being scored."""
        start = dt.datetime.fromisoformat(f"{day - dt.timedelta(1)}T22:00{self.offset}")
        sleep = self.sleep(start, start + dt.timedelta(hours=8), sleep_hours, state=state)
        self.records["cycle"][start] = {
            "id": sleep["cycle_id"],
            "start": utc(start),
            "timezone_offset": self.offset,
            **scored("SCORED", strain=9.1),
        }
        self.records["recovery"][start] = {
            "cycle_id": sleep["cycle_id"],
            "sleep_id": sleep["id"],
            "user_id": self.user_id,
            # When the strap was synced, which need not be the day of the night.
            "created_at": utc(timezone.now()),
            **scored(
                "PENDING_SCORE" if readiness is None else state,
                user_calibrating=calibrating,
                recovery_score=readiness,
                hrv_rmssd_milli=hrv,
                resting_heart_rate=resting_hr,
                skin_temp_celsius=33.7 + temperature,
            ),
        }

    def sleep(self, start, end, hours, *, nap=False, state="SCORED"):
        quarter = round(hours * 900_000)
        stages = {
            "total_in_bed_time_milli": 5 * quarter,
            "total_awake_time_milli": quarter,
            "total_light_sleep_time_milli": 2 * quarter,
            "total_slow_wave_sleep_time_milli": quarter,
            "total_rem_sleep_time_milli": quarter,
        }
        record = self.records["activity/sleep"][start] = {
            "id": str(uuid.uuid5(uuid.NAMESPACE_OID, utc(start))),
            "cycle_id": start.toordinal(),
            "start": utc(start),
            "end": utc(end),
            "timezone_offset": self.offset,
            "nap": nap,
            **scored(state, stage_summary=stages),
        }
        return record

    def event(self, secret=CLIENT_SECRET, age=0, body=None, **fields):
        """A webhook's body and headers, as arguments for the test client's `post`."""
        event = {"id": str(uuid.uuid4()), "type": "recovery.updated", "trace_id": uuid.uuid4().hex}
        # Spaced so that parsing and serialising it again would break the signature.
        body = body or json.dumps({**event, "user_id": self.user_id, **fields}, indent=3).encode()
        at = str(int((timezone.now().timestamp() - age) * 1000))
        signature = base64.b64encode(hmac.digest(secret.encode(), at.encode() + body, "sha256"))
        headers = {"X-WHOOP-Signature": signature.decode(), "X-WHOOP-Signature-Timestamp": at}
        return {"data": body, "content_type": "application/json", "headers": headers}

    def issue(self, scopes, *, with_refresh_token=True):
        return super().issue(scopes, with_refresh_token="offline" in scopes)

    @route("GET", "/oauth/oauth2/auth")
    def authorize(self, request):
        if len(request.query["state"]) < 8:
            return Response({"error": "invalid_state"}, 400)
        return self.consent_page(request)

    @route("POST", "/oauth/oauth2/token")
    def token(self, request):
        return self.token_endpoint(request)

    @route("GET", "/developer/v2/user/profile/basic")
    def profile(self, request):
        allowed = "read:profile" in self.access_tokens.get(request.bearer, ())
        return {"user_id": self.user_id, "first_name": "Ada"} if allowed else REFUSED

    @route("DELETE", "/developer/v2/user/access")
    def revocation(self, request):
        if request.bearer not in self.access_tokens:
            return REFUSED
        self.revoke()
        return Response(status=204)

    @route("GET", f"/developer/v2/({'|'.join(LISTS)})")
    def collection(self, request, name):
        if LISTS[name] not in self.access_tokens.get(request.bearer, ()):
            return REFUSED
        if (limit := int(request.query.get("limit", 10))) > 25:
            return Response("limit must be at most 25", 400)
        first, last = (dt.datetime.fromisoformat(request.query[key]) for key in ("start", "end"))
        newest_first = sorted(self.records[name].items(), reverse=True)
        found = [record for began, record in newest_first if first <= began < last]
        start = int(request.query.get("nextToken", 0))
        end = start + limit
        page = {"records": found[start:end], "next_token": str(end) if found[end:] else None}
        return Response(page, headers={"CF-Ray": f"whoop-{len(self.requests)}"})
