"""An ntfy server with one protected topic. Its errors are those that version 2.21 gives."""

import re

from tests.fakes.server import Fake, Response, route

TOPIC, TOKEN = "https://ntfy.sh/unguessable", "tk_" + "s3cret" * 4 + "12345"


def error(code, text):
    return Response({"code": code, "http": code // 100, "error": text}, code // 100)


class FakeNtfy(Fake):
    hosts = ("ntfy.sh",)

    def __init__(self):
        super().__init__()
        self.inbox, self.token = [], TOKEN

    @property
    def texts(self):
        return [each["message"] for each in self.inbox]

    def revoke(self):
        self.token = None

    @route("POST", "/(.*)")
    def publish(self, request, topic):
        if len(request.body) > 8192:
            return error(41303, "JSON body too large")
        message = {"topic": topic, "message": request.body.decode()} if topic else request.json
        if request.bearer and request.bearer != self.token:
            return error(40101, "unauthorized")
        if message["topic"] in ("docs", "static", "file", "app", "account", "settings"):
            return error(40010, "invalid request: topic name is not allowed")
        if TOPIC.endswith(f"/{message['topic']}") and not request.bearer:
            return error(40301, "forbidden")
        if not re.fullmatch("[1-5]|min|low|default|high|max", request.headers.get("Priority", "3")):
            return error(40007, "invalid priority parameter")
        if len(message.get("actions", ())) > 3:
            return error(40018, "invalid request: actions invalid; only 3 actions allowed")
        if len(message["message"].encode()) > 4096:
            return error(40014, "invalid request: attachments not allowed")
        self.inbox.append(message)
        return {"id": f"id{len(self.inbox):010}", "event": "message", **message}
