"""A coach to test with, who is not an athlete, and a browser in which they are logged in."""

import html

from django.core import mail
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from agents.jobs import worker
from athletes import accounts, coach_links
from athletes.models import Lane


def text(response):
    assert response.status_code == 200
    return html.unescape(response.content.decode())


class Coach:
    def __init__(self, name, *riders, biometrics=False):
        self.account = accounts.create_account(name, email=f"{name}@example.org")
        self.browser = Client()
        self.browser.force_login(self.account)
        for rider in riders:
            self.take_on(rider, biometrics)

    def take_on(self, rider, biometrics=False):
        token = coach_links.invite_coach(rider.athlete, biometrics, rider.origin)
        invitation = coach_links.open_invitation(token, self.account, timezone.now())
        coach_links.accept_athlete(invitation, self.account, timezone.now())

    def link_to(self, rider):
        return rider.athlete.coach_links.get(coach=self.account, revoked_at=None)

    def get(self, page, *arguments, **query):
        return text(self.browser.get(reverse(f"coach:{page}", args=arguments), query))

    def post(self, page, *arguments, **data):
        return text(self.browser.post(reverse(f"coach:{page}", args=arguments), data, follow=True))

    def work(self):
        worker.work(self.account.pk, Lane.SLOW)

    @property
    def mail(self):
        return [message for message in mail.outbox if message.to == [self.account.email]]
