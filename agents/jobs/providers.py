"""The services that an athlete signs in to."""

from agents.services.oura import sign_in as oura
from agents.services.whoop import sign_in as whoop
from athletes.clients.oauth import Provider
from athletes.models import Service


def of(service: str) -> Provider | None:
    if service == Service.GOOGLE:
        # Google's library is slow to import, which other pages and commands need not pay.
        from agents.services.google import sign_in as google

        return google.PROVIDER
    return next((each for each in (oura.PROVIDER, whoop.PROVIDER) if each.service == service), None)
