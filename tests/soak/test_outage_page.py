import pytest
from django.db import connection

from athletes.models import Breaker
from tests.web.api.app import App, error_of
from training import check_in
from web.api import sending


@pytest.fixture
def visitor(owner):
    owner.raise_request_exception = False
    return owner


@pytest.fixture
def no_room_for_a_check_in(committed, rider, monkeypatch):
    def overfill(*_, **options):
        Breaker.objects.create(pk="x" * 10_000_000)

    monkeypatch.setattr(check_in, "check_in", overfill)
    monkeypatch.setattr(sending, "check_in", overfill)
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA max_page_count").fetchone()
        (used,) = cursor.execute("PRAGMA page_count").fetchone()
        cursor.execute(f"PRAGMA max_page_count = {used + 50}")
        yield
        cursor.execute(f"PRAGMA max_page_count = {usual}")


def test_a_full_disk_is_named(no_room_for_a_check_in, visitor):
    page = visitor.post("/check-in/", {"pain": "none"})
    assert (page.status_code, page["Retry-After"]) == (503, "60")
    assert "disk is full" in page.text


def test_an_app_is_told_to_try_again(no_room_for_a_check_in, rider):
    answer = App(rider).post("check-in", fatigue=2, pain="none", sick=False)
    assert (error_of(answer), answer["Retry-After"]) == ((503, "unavailable"), "60")


def test_a_bug_is_not_put_down_to_the_database(visitor, monkeypatch):
    monkeypatch.setattr(check_in, "check_in", lambda *_: 1 / 0)
    page = visitor.post("/check-in/", {"pain": "none"})
    assert page.status_code == 500
    assert "Something went wrong" in page.text
