"""Requests made from the OpenAPI document, good and bad, with each answer held to it."""

import hypothesis
import pytest
import schemathesis
from django.core.cache import cache
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from schemathesis import GenerationMode

from tests.web.api.app import proposed_ftp


@pytest.fixture
def schema(app, rider):
    rider.rode([50, 60])
    rider.proposal()
    proposed_ftp(rider)
    # As Django's own test client does, or each request would close the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def can_be_sent(case):
    """werkzeug, which sends these requests, leaves a line break out of an empty file's part."""
    files = case.body.get("files") if isinstance(case.body, dict) else None
    return not (isinstance(files, list) and any(getattr(f, "data", f) == b"" for f in files))


@pytest.mark.parametrize("examples", [8, pytest.param(100, marks=pytest.mark.full)])
def test_the_api_keeps_to_its_document(schema, app, examples):
    # The test adds the token, so a case must not count on its being left out.
    schema.config.generation.update(with_security_parameters=False)
    answered = set()
    operations = [each.ok() for each in schema.get_all_operations()]

    def run(operation, mode):
        @hypothesis.seed(8)
        @hypothesis.settings(
            max_examples=examples,
            deadline=None,
            database=None,
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(operation.as_strategy(generation_mode=mode).filter(can_be_sent))
        def attempt(case):
            cache.clear()
            response = case.call_and_validate(headers=app.headers)
            answered.add((operation.label, response.status_code))

        attempt()

    for operation in operations:
        run(operation, GenerationMode.POSITIVE)
        if operation.query or operation.path_parameters or operation.body:
            run(operation, GenerationMode.NEGATIVE)

    assert {label for label, _ in answered} == {operation.label for operation in operations}
    assert {200, 202, 404, 422} <= {status for _, status in answered}
