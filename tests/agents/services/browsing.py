"""Going through the Connections pages, as a browser would."""

import html
import re

import requests
from django.urls import reverse


def page_of(client, service):
    return client.get(reverse("connection", args=[service])).text


def press(client, button, service, **form):
    """Returns the page that follows."""
    return client.post(reverse(button, args=[service]), form, follow=True).text


def way_back(client, service, answer="Allow", **form):
    """The address to which the service sends the athlete from its consent page."""
    consent_page = client.post(reverse("connect", args=[service]), form).url
    link = re.search(f'href="([^"]+)">{answer}', requests.get(consent_page, timeout=5).text)
    return html.unescape(link[1])


def sign_in(client, service, answer="Allow", **form):
    return client.get(way_back(client, service, answer, **form), follow=True).text
