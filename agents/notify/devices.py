"""The browsers in which an athlete has turned on Web Push."""

import base64
import hashlib
import re
from dataclasses import asdict, dataclass

from cryptography.hazmat.primitives.asymmetric import ec

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from athletes import connections
from athletes.models import Athlete
from athletes.transactions import Refused, atomic_for

# The endpoint comes from the athlete, and this server will post to it.
ENDPOINT = re.compile(
    r"(?P<origin>https://(?:[a-z0-9-]+\.)*(?P<vendor>fcm\.googleapis\.com|push\.apple\.com"
    r"|jmt[0-9]+\.google\.com|push\.services\.mozilla\.com|notify\.windows\.com))/[!-~]{1,2000}"
)
MOST_DEVICES = 10


@dataclass(frozen=True)
class Device:
    name: str
    endpoint: str
    p256dh: str
    auth: str

    @property
    def id(self) -> str:
        return hashlib.sha256(self.endpoint.encode()).hexdigest()[:16]


def of(athlete: Athlete) -> list[Device]:
    connection = connections.working(athlete, "push")
    return [Device(**stored) for stored in connection.secrets["devices"]] if connection else []


def add(athlete: Athlete, device: Device, origin: Origin) -> None:
    _check(device)
    with atomic_for(athlete, origin):
        others = [known for known in of(athlete) if known.id != device.id]
        if len(others) >= MOST_DEVICES:
            raise Refused(f"You have {MOST_DEVICES} devices, which is the most. Remove one first.")
        connections.connect(
            athlete,
            "push",
            origin,
            secrets=_stored([*others, device]),
            summary=f"Turned on push for {device.name}.",
        )


def remove(athlete: Athlete, device_id: str, origin: Origin, *, is_gone: bool = False) -> None:
    """`is_gone` when it was the push service that said so. The athlete is then told."""
    with atomic_for(athlete, origin) as tx:
        kept = {device.id: device for device in of(athlete)}
        if not (device := kept.pop(device_id, None)):
            return
        row = athlete.connections.filter(service="push")
        if kept:
            row.update(secrets=_stored(list(kept.values())))
        else:
            row.delete()
        summary, state = f"Turned off push for {device.name}.", "disconnected"
        if is_gone:
            summary, state = f"{device.name} no longer accepts push, and was removed.", "rejected"
        outcome = {"service": "push", "state": state}
        entry = tx.log(Kind.CONNECTION, statement(summary, outcome=outcome))
        if is_gone:
            tx.notify(entry)


def _stored(devices: list[Device]) -> dict[str, object]:
    return {"devices": [asdict(device) for device in devices]}


def _check(device: Device) -> None:
    if not ENDPOINT.fullmatch(device.endpoint):
        raise Refused(
            "This browser uses a push service that Soigneur does not know. "
            "Try Chrome, Edge, Firefox or Safari."
        )
    try:
        point, secret = (_decoded(key) for key in (device.p256dh, device.auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        point = secret = b""
    if (len(point), len(secret)) != (65, 16):
        raise Refused("This browser’s push keys could not be read. Reload the page and try again.")


def _decoded(key: str) -> bytes:
    return base64.b64decode(key + "=" * (-len(key) % 4), altchars=b"-_", validate=True)
