import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.rider import Rider
from tests.web.api.app import App, error_of
from training import plan

GRID = b"Week,Tue,Thu,Sun\n1,3,<b>Hills</b>,Long 8\n2,3,Rest,10K race\n"


def file(data=GRID):
    return SimpleUploadedFile("plan.csv", data)


def sent(client, data=GRID):
    return client.post("/import/", {"files": file(data), "preview": "1"}).url


def test_the_page_asks_what_is_open_and_stores_only_what_it_showed(rider, owner):
    url = sent(owner)
    assert "no dates" in owner.get(url).text
    said = {"race_date": rider.day(19)}
    url = owner.post(url, said).url
    assert "no clear unit" in owner.get(url).text

    said["unit"] = "mi"
    url = owner.post(url, {**said, "import": "1"}).url
    page = owner.get(url).text
    assert "Adds 6" in page and "&lt;b&gt;Hills" in page and "4.8 km" in page
    assert not (rider.athlete.imports.exists() or rider.athlete.workouts.exists())

    report = owner.post(url, {**said, "import": "1"}).url
    rider.work()
    assert "Imported 6 workouts" in owner.get(report).text
    assert plan.workouts(rider.athlete).last().date == rider.day(19)
    assert owner.get(url).url == "/import/"


def test_both_dates_are_refused(rider, owner):
    both = {"start_date": rider.day(), "race_date": rider.day(19), "import": "1"}
    assert "and not both" in owner.post(sent(owner), both, follow=True).text
    assert not rider.athlete.imports.exists()


def test_a_waiting_plan_is_its_senders_alone(owner, clock):
    url = sent(owner)
    owner.force_login(Rider("bo", clock).athlete)
    assert owner.get(url).url == "/import/"


def test_any_other_file_is_imported_at_once(rider, owner):
    url = sent(owner, f"date,load\n{rider.day(-1)},50".encode())
    assert url == f"/import/{rider.athlete.imports.get().pk}/"


def test_the_api_takes_the_same_choices(rider):
    app = App(rider)
    refused = app.client.post("/api/v1/imports", {"files": file(), "unit": "leagues"})
    assert error_of(refused)[0] == 422
    said = {"start_date": rider.day(7), "unit": "km"}
    assert app.client.post("/api/v1/imports", {"files": file(), **said}).status_code == 202
    rider.work()
    first = plan.workouts(rider.athlete)[0]
    assert (first.date, first.current.metres) == (rider.day(7), pytest.approx(3000))


def test_the_plan_is_checked_as_it_would_stand_before_it_is_stored(rider, owner):
    rider.plan("vo2max", 60, 1)
    sheet = f"date,workout,minutes\n{rider.day(2)},threshold,75\n".encode()
    assert "1 thing to look at" in owner.get(sent(owner, sheet)).text
    owner.post(sent(owner, sheet + b"\n"), {"import": "1"})
    rider.work()
    assert "1 thing to look at" in owner.get("/plan/check/").text

    corrected = sheet.replace(b"threshold", b"recovery")
    assert "Nothing found" in owner.get(sent(owner, corrected)).text
