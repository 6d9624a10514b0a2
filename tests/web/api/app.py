import json

from django.test import Client

from agents.operations import agent_actions
from agents.operations.settings import SetThreshold
from athletes import api_tokens
from athletes.models import Scope
from athletes.transactions import atomic_for


class App:
    """Calls the API for a rider, with every scope unless some are named."""

    def __init__(self, rider, *scopes):
        self.token = api_tokens.make(rider.athlete, "Phone", scopes or Scope.values, rider.origin)
        self.headers = {"Authorization": f"Bearer {self.token}"}
        self.client = Client(enforce_csrf_checks=True, headers=self.headers)

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, **body):
        return self.client.post(f"/api/v1/{path}", body, content_type="application/json")

    def send(self, method, path, **body):
        return self.client.generic(
            method.upper(), f"/api/v1/{path}", json.dumps(body), "application/json"
        )

    def upload(self, *files):
        return self.client.post("/api/v1/imports", {"files": files})


def error_of(response):
    error = response.json()["error"]
    assert error.keys() == {"code", "message", "fields"}
    return response.status_code, error["code"]


def proposed_ftp(rider):
    with atomic_for(rider.athlete, rider.origin) as tx:
        agent_actions.propose(
            tx,
            SetThreshold(source="estimated", value=300, since=rider.day()),
            [],
            until=rider.day(),
        )
    return rider.athlete.agent_actions.get()
