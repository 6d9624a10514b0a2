"""The browsers' push services, and the browsers behind them, which hold the keys to decrypt."""

import base64
import json
import re
import secrets
import time

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.fakes.server import Fake, Response, route

CHROME, FIREFOX = "fcm.googleapis.com", "updates.push.services.mozilla.com"
SAFARI, EDGE = "web.push.apple.com", "wns2-par02p.notify.windows.com"
NEWER_CHROME = "jmt17.google.com"


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(f"{text}==")


class Browser:
    def __init__(self, host, site_key):
        self.host, self.site_key, self.token = host, site_key, secrets.token_hex(12)
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.inbox, self.is_subscribed = [], True

    @property
    def subscription(self):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        endpoint = f"https://{self.host}/send/{self.token}"
        return {"endpoint": endpoint, "p256dh": encoded(point), "auth": encoded(self.auth)}


class FakePush(Fake):
    hosts = (CHROME, NEWER_CHROME, FIREFOX, SAFARI, EDGE)

    def __init__(self):
        super().__init__()
        self.browsers = {}

    def subscribe(self, site_key, host=CHROME):
        browser = Browser(host, site_key)
        self.browsers[browser.token] = browser
        return browser

    def revoke(self):
        for browser in self.browsers.values():
            browser.is_subscribed = False

    @property
    def texts(self):
        shown = [each for browser in self.browsers.values() for each in browser.inbox]
        return [f"{each['title']} {each['body']}" for each in shown]

    @route("POST", r"/send/(\w+)")
    def send(self, request, token):
        browser, headers = self.browsers[token], request.headers
        if not browser.is_subscribed:
            return Response("push subscription has unsubscribed or expired.", 410)
        if not is_from_the_site(request, browser):
            return Response({"reason": "BadJwtToken"}, 403)
        cached = request.host != EDGE or headers["X-WNS-Cache-Policy"] == "cache"
        if not (int(headers["TTL"]) and cached and headers["Content-Encoding"] == "aes128gcm"):
            return Response(status=400)
        if len(request.body) > 2048:
            return Response(status=413)
        payload = http_ece.decrypt(request.body, private_key=browser.key, auth_secret=browser.auth)
        browser.inbox.append(json.loads(payload))
        return Response(status=201)


def is_from_the_site(request, browser):
    token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", request.headers["Authorization"]).groups()
    signed, _, signature = token.rpartition(".")
    r, s = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key))
    public.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
    claims = json.loads(decoded(signed.split(".")[1]))
    return (
        key == browser.site_key
        and claims["aud"] == f"https://{request.host}"
        and 0 < claims["exp"] - time.time() <= 24 * 3600
        and re.fullmatch(r"mailto:\S+@\S+\.\S+", claims["sub"])
    )
