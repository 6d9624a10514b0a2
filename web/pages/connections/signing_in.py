"""Connecting to a service: by signing in there, or with a pasted key."""

import datetime as dt
import secrets
import time
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import constant_time_compare, get_random_string
from django.views.decorators.http import require_GET, require_POST

from agents.services.catalogue import INTEGRATIONS
from athletes import connections
from athletes.clients import tokens
from athletes.clients.errors import Rejected, ServiceError
from athletes.clients.oauth import Provider
from athletes.transactions import Refused, atomic_for
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import refusals_as_messages
from web.pages.connections import forms
from web.pages.connections.statuses import Status
from web.pages.connections.views import page

LIFETIME = dt.timedelta(minutes=15)
POLL_SECONDS = 0.1


@require_POST
@athlete_page
def connect(request: AthleteRequest, name: str) -> HttpResponse:
    status = Status(request.user, INTEGRATIONS[name], timezone.now())
    if settings.DEMO or not status.service.is_set_up:
        messages.warning(request, f"{status.service.label} is not set up on this site.")
        return redirect("connection", name)
    # Reconnecting keeps the choices that were made, so its form does not carry them.
    data = None if "again" in request.POST else request.POST
    form = forms.options_form(status, data)
    if not (provider := status.service.provider):
        return _connect_with_key(request, status, form)
    if form.errors:
        return page(request, status, form=form)
    choices = form.cleaned_data if form.is_bound else {}
    pending: dict[str, Any] = {
        "state": get_random_string(provider.state_length),
        "verifier": secrets.token_urlsafe(48),
        "scopes": provider.scopes_for({**form.initial, **choices}),
        "choices": choices,
        "expires": (status.now + LIFETIME).timestamp(),
    }
    request.session[_key(provider)] = pending
    return redirect(provider.consent_page(pending["scopes"], pending["state"], pending["verifier"]))


@require_GET
def callback(request: HttpRequest, name: str) -> HttpResponseBase:
    """It always redirects, so that the code does not stay in the address bar."""
    if not (provider := INTEGRATIONS[name].provider):
        raise Http404
    # A service that takes only the name "localhost" sends the browser where it has no cookies.
    host = urlsplit(provider.redirect_uri).netloc
    is_astray = request.get_host() == host != urlsplit(settings.SOIGNEUR_URL).netloc
    if is_astray and _key(provider) not in request.session:
        return redirect(settings.SOIGNEUR_URL + request.get_full_path())
    return _come_back(request, provider=provider)


@athlete_page
def _come_back(request: AthleteRequest, provider: Provider) -> HttpResponse:
    label = provider.label
    with refusals_as_messages(request):
        pending = _claim(request, provider)
        if pending.get("claimed"):
            _wait_for_the_first(request, provider, pending)
        else:
            request.session.pop(_key(provider), None)
            try:
                _finish(request, provider, pending)
            except Rejected:
                raise Refused(f"{label} did not accept the sign-in. Try again.") from None
            except ServiceError as problem:
                raise Refused(f"{problem} Nothing was changed. Try again later.") from None
        messages.success(request, f"{label} is connected.")
    return redirect("connection", provider.service)


def _key(provider: Provider) -> str:
    return f"sign_in:{provider.service}"


def _stored_session(request: AthleteRequest) -> SessionStore:
    """As other requests have left it. This one's own copy is saved only as its response ends."""
    return SessionStore(request.session.session_key)


def _claim(request: AthleteRequest, provider: Provider) -> dict[str, Any]:
    """The sign-in that this answers, as it was. A code that is sent twice voids its tokens."""
    with atomic_for(request.user, origin_of(request.user)):
        session = _stored_session(request)
        pending: dict[str, Any] | None = session.get(_key(provider))
        # Checked first, so that a stray link cannot spoil a sign-in under way.
        if not pending or not constant_time_compare(pending["state"], request.GET.get("state", "")):
            raise Refused(
                "That sign-in was already used, or did not begin in this browser at "
                f"{settings.SOIGNEUR_URL}. Nothing was changed."
            )
        session[_key(provider)] = {**pending, "claimed": True}
        session.save()
        return pending


def _wait_for_the_first(
    request: AthleteRequest, provider: Provider, pending: dict[str, Any]
) -> None:
    """A browser that asks twice shows the second answer, so that must say how it went."""
    give_up_at = time.monotonic() + settings.SERVICE_TIMEOUT
    while _key(provider) in _stored_session(request) and time.monotonic() < give_up_at:
        time.sleep(POLL_SECONDS)
    connection = connections.working(request.user, provider.service)
    if not connection or (connection.connected_at + LIFETIME).timestamp() < pending["expires"]:
        raise Refused(f"The sign-in at {provider.label} did not go through. Try again.")


def _finish(request: AthleteRequest, provider: Provider, pending: dict[str, Any]) -> None:
    if timezone.now().timestamp() > pending["expires"]:
        raise Refused("That sign-in took too long. Try again.")
    if request.GET.get("error") == "access_denied":
        raise Refused(f"Access was declined at {provider.label}, so nothing was changed.")
    if not request.GET.get("code"):
        raise Refused(f"{provider.label} turned the sign-in down. Check the set-up guide below.")
    grant = provider.exchange(request.GET["code"], pending["verifier"])
    scopes = grant.among(pending["scopes"])
    if missing := [provider.scopes[name] for name in provider.essential if name not in scopes]:
        raise Refused(
            f"Nothing was changed, because Soigneur cannot do without “{'” and “'.join(missing)}”."
            " Try again, and leave that ticked."
        )
    remote_id = provider.identify(grant.access_token)
    athlete, origin = request.user, origin_of(request.user)
    with transaction.atomic():
        forms.save_consents(athlete, pending["choices"], origin)
        connections.connect(
            athlete,
            provider.service,
            origin,
            secrets=tokens.as_secrets(grant),
            scopes=scopes,
            remote_id=remote_id,
            options=forms.options_in(pending["choices"]),
            allowed=[provider.scopes[name] for name in scopes],
        )


def _connect_with_key(request: AthleteRequest, status: Status, form: Form) -> HttpResponse:
    athlete, key_form = request.user, status.service.key_form(request.POST)
    if key_form.is_valid():
        key, options = (
            key_form.cleaned_data.get("key", ""),
            form.cleaned_data if form.is_valid() else {},
        )
        try:
            status.service.connect(athlete, key, options, origin_of(athlete))
        except (ServiceError, Refused) as problem:
            key_form.add_error("key" if key else None, f"{problem} What you pasted was not kept.")
        else:
            messages.success(request, f"{status.service.label} is connected.")
            return redirect("connection", status.service.key)
    return page(request, status, form=form, key_form=key_form)
