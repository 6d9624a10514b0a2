"""Tavily's search endpoint."""

from athletes import profile
from tests.fakes.server import Fake, Response, route

KEY = "tvly-test-key"
LONGEST_QUERY = 400


def error(status, message="Refused.", **headers):
    return Response({"detail": {"error": message}}, status, headers)


def result(title, content="", url="https://www.example.org/routine"):
    return {"title": title, "url": url, "content": content, "score": 0.74, "raw_content": None}


class Tavily(Fake):
    hosts = ("api.tavily.com",)
    keys = {"TAVILY_API_KEY": KEY}

    def __init__(self):
        super().__init__()
        # The results of each coming search. Once they run out, nothing is found.
        self.answers = []

    def allowed_by(self, rider):
        profile.change_settings(rider.athlete, {"routine_searches": True}, rider.origin)
        return self

    @property
    def queries(self):
        return [request.json["query"] for request in self.requests]

    @route("POST", "/search")
    def search(self, request):
        # The real service answers a request with no key, so that must never be sent.
        assert request.bearer.strip()
        if request.bearer != KEY:
            return error(401, "Unauthorized: missing or invalid API key.")
        asked = request.json
        if len(asked["query"]) > LONGEST_QUERY or not 0 <= asked.get("max_results", 5) <= 20:
            return error(400)
        return {
            "query": asked["query"],
            "answer": None,
            "images": [],
            "results": self.answers.pop(0) if self.answers else [],
            # Documented as a number, and shown as a string.
            "response_time": "0.9",
            "request_id": "7d1e",
        }
