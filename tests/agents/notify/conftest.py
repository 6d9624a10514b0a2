"""Each channel, set up as an athlete would set it up: through the page."""

import pytest
from django.urls import reverse

from tests.fakes.ntfy import TOKEN, TOPIC, FakeNtfy
from tests.fakes.push import CHROME, FakePush
from tests.fakes.slack import WEBHOOK, FakeSlack
from tests.fakes.twilio import NUMBER, FakeTwilio


@pytest.fixture
def submit(owner):
    """Returns the page that follows."""
    return lambda url, **form: owner.post(reverse(url), form, follow=True).text


@pytest.fixture
def push_service(outside):
    return outside.add(FakePush())


@pytest.fixture
def add_device(push_service, owner, submit):
    def add(name="Chrome on Android", host=CHROME):
        browser = push_service.subscribe(owner.get(reverse("messages")).context["push_key"], host)
        submit("add_device", name=name, **browser.subscription)
        return browser

    return add


@pytest.fixture
def push(push_service, add_device):
    push_service.phone = add_device()
    return push_service


@pytest.fixture
def ntfy(outside, submit):
    ntfy = outside.add(FakeNtfy())
    submit("connect_ntfy", topic=TOPIC, token=TOKEN)
    ntfy.requests.clear()
    return ntfy


@pytest.fixture
def slack(outside, submit):
    submit("connect_slack", address=WEBHOOK)
    return outside.add(FakeSlack())


@pytest.fixture
def twilio(outside):
    return outside.add(FakeTwilio())


@pytest.fixture
def sms(twilio, submit):
    submit("send_sms_code", number=NUMBER)
    submit("confirm_number", code=twilio.take_code())
    twilio.requests.clear()
    return twilio


@pytest.fixture(params=["push", "ntfy", "slack", "sms"])
def channel(request):
    fake = request.getfixturevalue(request.param)
    fake.name = request.param
    return fake
