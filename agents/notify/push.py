"""Web Push. The payload is encrypted for the device, so its push service cannot read it."""

import datetime as dt
import json

from agentlog.content import Origin
from agents.notify import devices, replies, vapid
from agents.notify.devices import Device
from agents.notify.message import Message, clipped
from athletes import connections
from athletes.clients import http
from athletes.clients.errors import Failed, ServiceError, Unavailable
from athletes.models import Athlete

# How long a push service keeps a message for a phone that is switched off.
TTL = dt.timedelta(hours=12)
HEADERS = {
    "Content-Encoding": "aes128gcm",
    "Content-Type": "application/octet-stream",
    "TTL": str(int(TTL.total_seconds())),
    "Urgency": "high",
    # Edge's service wants this beside any TTL above zero.
    "X-WNS-Cache-Policy": "cache",
}
# In bytes. With the advice and the links, they keep within the 2 kB that Firefox on Android takes.
LONGEST_TITLE, LONGEST_BODY = 160, 400
REMEMBERED_DELIVERIES = 100


def send(athlete: Athlete, message: Message, origin: Origin) -> None:
    """To each device that does not have it yet, so that a retry for one repeats it on none."""
    if not (connection := connections.working(athlete, "push")):
        return
    problems: list[ServiceError] = []
    for device in devices.of(athlete):
        reached, delivery = connection.cursor.get("reached", []), f"{message.key}:{device.id}"
        if delivery in reached:
            continue
        try:
            _post(athlete, device, _payload(message), origin)
            connections.remember(connection, reached=[*reached, delivery][-REMEMBERED_DELIVERIES:])
        except ServiceError as problem:
            problems.append(problem)
    connections.note_synced(connection, origin.now, str(problems[0]) if problems else "")
    if problems:
        raise next((each for each in problems if isinstance(each, Unavailable)), problems[0])


def _post(athlete: Athlete, device: Device, payload: bytes, origin: Origin) -> None:
    # It brings in aiohttp, which pages and commands need not wait for.
    from pywebpush import WebPusher

    keys = {"p256dh": device.p256dh, "auth": device.auth}
    address = devices.ENDPOINT.fullmatch(device.endpoint)
    assert address
    reply = http.call(
        "push",
        "POST",
        device.endpoint,
        headers=HEADERS | vapid.headers(address["origin"], origin.now),
        data=WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(payload)["body"],
        breaker_name=f"push:{address['vendor']}",
    )
    if reply.status in (404, 410):
        devices.remove(athlete, device.id, origin, is_gone=True)
    elif reply.status in (401, 403) and not replies.is_a_web_page(reply):
        raise Failed(f"Push to {device.name} was refused. Turn it on again on that device.")
    else:
        replies.check_accepted(reply)


def _payload(message: Message) -> bytes:
    first, *others = message.notes
    rest = "\n".join([*first.reasons[:1], *(note.text for note in others)])
    notification = {
        "title": clipped(message.title, LONGEST_TITLE),
        "body": "\n".join([*message.advice, clipped(rest, LONGEST_BODY)]).strip(),
        "tag": message.key,
        "page": message.page,
        "buttons": [button._asdict() for button in first.buttons],
    }
    return json.dumps(notification, ensure_ascii=False).encode()
