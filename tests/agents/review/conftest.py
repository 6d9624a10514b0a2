from tests.agents.notify.conftest import slack, sms, submit, twilio  # noqa: F401
