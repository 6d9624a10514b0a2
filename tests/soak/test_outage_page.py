import pytest
from django.db import connection

from athletes.models import Breaker
from training import check_in


@pytest.fixture
def visitor(owner):
    owner.raise_request_exception = False
    return owner


def test_a_full_disk_is_named(committed, visitor, monkeypatch):
    def overfill(*_):
        Breaker.objects.create(pk="x" * 10_000_000)

    monkeypatch.setattr(check_in, "check_in", overfill)
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA max_page_count").fetchone()
        cursor.execute("PRAGMA max_page_count = 1")
        try:
            page = visitor.post("/check-in/", {"pain": "none"})
        finally:
            cursor.execute(f"PRAGMA max_page_count = {usual}")
    assert (page.status_code, page["Retry-After"]) == (503, "60")
    assert "disk is full" in page.text


def test_a_bug_is_not_put_down_to_the_database(visitor, monkeypatch):
    monkeypatch.setattr(check_in, "check_in", lambda *_: 1 / 0)
    page = visitor.post("/check-in/", {"pain": "none"})
    assert page.status_code == 500
    assert "Something went wrong" in page.text
