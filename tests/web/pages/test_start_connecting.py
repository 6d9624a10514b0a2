import re

from tests.fakes.google import FakeGoogle
from tests.fakes.oura import FakeOura

PAGE = "/connections/start/"


def steps(client, **answers):
    return re.findall(r'class="card guide" id="(\w+)"', client.get(PAGE, answers).text)


def test_only_the_steps_that_the_answers_need(owner):
    assert steps(owner) == steps(owner, wear="<b>", calendar="nowhere") == []
    assert steps(owner, wear="apple", calendar="icloud") == ["apple_health", "calendar"]
    page = owner.get(PAGE, {"calendar": "icloud"}).text
    assert "Public Calendar" in page and "ICS link" not in page
    assert steps(owner, wear="garmin") == ["garmin"]


def test_what_the_host_has_not_registered_has_another_way_in(owner, outside):
    answers = {"wear": ["oura", "other"], "calendar": "google"}
    assert steps(owner, **answers) == ["intervals", "calendar"]
    outside.add(FakeOura()), outside.add(FakeGoogle())
    assert steps(owner, **answers) == ["oura", "intervals", "google"]


def test_each_service_leads_back_to_the_steps(owner):
    owner.get(PAGE, {"wear": "apple"})
    page = owner.post("/connections/apple_health/connect/", follow=True).text
    assert f'href="{PAGE}?wear=apple"' in page
