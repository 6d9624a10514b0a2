"""Twilio's Messages resource."""

import base64
import re
import string

from tests.fakes.server import Fake, Response, route

ACCOUNT, TOKEN, SENDER = "AC0001", "twilio-token", "+15005550006"
NUMBER = "+447700900123"
# GSM 03.38, with its extension. A text with anything else goes in parts of 67 characters, not 153.
GSM = set(
    string.ascii_letters
    + string.digits
    + "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./:;<=>?¡ÄÖÑÜ§¿äöñüà^{}\\[~]|€"
)


def error(status, code):
    return Response({"code": code, "message": "See the docs.", "status": status}, status)


class FakeTwilio(Fake):
    hosts = ("api.twilio.com",)
    keys = {"TWILIO_ACCOUNT_SID": ACCOUNT, "TWILIO_AUTH_TOKEN": TOKEN, "TWILIO_FROM": SENDER}

    def __init__(self):
        super().__init__()
        self.texts, self.has_stopped = [], False

    def revoke(self):
        self.has_stopped = True

    @property
    def costly_characters(self):
        return set("".join(self.texts)) - GSM

    def take_code(self):
        return re.search(r"\d{6}", self.texts.pop())[0]

    @route("GET", f"/2010-04-01/Accounts/{ACCOUNT}.json")
    def account(self, request):
        return {"sid": ACCOUNT, "status": "active"} if self.knows(request) else error(401, 20003)

    def knows(self, request):
        login = base64.b64encode(f"{ACCOUNT}:{TOKEN}".encode()).decode()
        return request.headers["Authorization"] == f"Basic {login}"

    @route("POST", f"/2010-04-01/Accounts/{ACCOUNT}/Messages.json")
    def create(self, request):
        form = request.form
        if not self.knows(request):
            return error(401, 20003)
        if form["From"] != SENDER:
            return error(400, 21606)
        if form["To"] != NUMBER:
            return error(400, 21211)
        if self.has_stopped:
            return error(400, 21610)
        if len(form["Body"]) > 1600:
            return error(400, 21617)
        self.texts.append(form["Body"])
        return Response({"sid": f"SM{len(self.texts)}", "status": "queued"}, 201)
