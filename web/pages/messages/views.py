"""The Messages page: choosing channels and hours, and setting each channel up."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from agentlog.content import Origin
from agents.notify import channels, devices, ntfy, phone_numbers, slack, sms, trials, vapid
from athletes import connections, profile
from athletes.models import Athlete
from athletes.transactions import Refused
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import cleaned, refusals_as_messages, refusals_shown_on
from web.forms.submissions import once_per_page
from web.pages.messages.forms import (
    ChoicesForm,
    CodeForm,
    DeviceForm,
    NtfyForm,
    NumberForm,
    SlackForm,
)


@athlete_page
def choices(request: AthleteRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = ChoicesForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            profile.change_settings(request.user, form.cleaned_data, origin_of(request.user))
            return _done(request, "Your choices are saved.")
    return _page(request, form=form)


@require_POST
@athlete_page
def add_device(request: AthleteRequest) -> HttpResponse:
    with refusals_as_messages(request):
        device = devices.Device(**cleaned(DeviceForm(request.POST)))
        devices.add(request.user, device, origin_of(request.user))
        messages.success(request, f"Push is on for {device.name}.")
    return redirect("messages")


@require_POST
@athlete_page
def remove_device(request: AthleteRequest) -> HttpResponse:
    devices.remove(request.user, request.POST.get("device", ""), origin_of(request.user))
    return _done(request, "That device gets no more messages.")


@require_POST
@athlete_page
def connect_ntfy(request: AthleteRequest) -> HttpResponse:
    if (form := NtfyForm(request.POST)).is_valid():
        address, token = form.cleaned_data["topic"], form.cleaned_data["token"]
        with refusals_shown_on(form):
            ntfy.connect(request.user, address, token, origin_of(request.user))
            return _done(request, "ntfy is set up. Send a test to check it.")
    # The form itself is far down the page.
    messages.warning(request, str(next(iter(form.errors.values()))[0]))
    return _page(request, ntfy_form=form)


@require_POST
@athlete_page
def connect_slack(request: AthleteRequest) -> HttpResponse:
    return _submit(request, SlackForm, slack.connect, "Slack is set up. Send a test to check it.")


@require_POST
@athlete_page
@once_per_page
def send_code(request: AthleteRequest) -> HttpResponse:
    said = "A code is on its way. Enter it under SMS."
    return _submit(request, NumberForm, phone_numbers.send_code, said)


@require_POST
@athlete_page
def confirm_number(request: AthleteRequest) -> HttpResponse:
    return _submit(request, CodeForm, phone_numbers.confirm, "Your number is confirmed.")


@require_POST
@athlete_page
def forget_channel(request: AthleteRequest) -> HttpResponse:
    channel = _channel(request)
    channels.forget(request.user, channel, origin_of(request.user))
    return _done(request, f"{channel.label} is disconnected.")


@require_POST
@athlete_page
@once_per_page
def send_test(request: AthleteRequest) -> HttpResponse:
    channel = _channel(request)
    with refusals_as_messages(request):
        trials.send_test(request.user, channel, origin_of(request.user))
        is_filed = channel.key == "email" and settings.MAIL_FOLDER
        fate = "saved to the mail folder" if is_filed else f"sent by {channel.name}"
        messages.success(request, f"A test was {fate}.")
    return redirect("messages")


def _channel(request: AthleteRequest) -> channels.Channel:
    if not (channel := channels.CHANNELS.get(request.POST.get("channel", ""))):
        raise Http404
    return channel


def _submit(
    request: AthleteRequest,
    form_class: type[forms.Form],
    act: Callable[[Athlete, str, Origin], None],
    said: str,
) -> HttpResponse:
    """For a form of one field. The page calls it `<field>_form`."""
    form, (field,) = form_class(request.POST), form_class.base_fields
    try:
        if form.is_valid():
            act(request.user, form.cleaned_data[field], origin_of(request.user))
            return _done(request, said)
    except Refused as refusal:
        form.add_error(field, str(refusal))
    # The field itself is far down the page.
    messages.warning(request, str(form.errors[field][0]))
    return _page(request, **{f"{field}_form": form})


def _done(request: AthleteRequest, said: str) -> HttpResponse:
    messages.success(request, said)
    return redirect("messages")


def _page(request: AthleteRequest, **submitted: forms.Form) -> HttpResponse:
    athlete, site = request.user, urlsplit(settings.SOIGNEUR_URL)
    is_local = site.hostname in ("127.0.0.1", "localhost", "::1")
    chosen = {name: getattr(athlete, name) for name in ChoicesForm.base_fields}
    context = {
        "form": ChoicesForm(initial=chosen),
        "device_form": DeviceForm(auto_id=False),
        "ntfy_form": NtfyForm(),
        "address_form": SlackForm(),
        "number_form": NumberForm(),
        "code_form": CodeForm(),
        "reaches": {key: each.reaches(athlete) for key, each in channels.CHANNELS.items()},
        "site_url": settings.SOIGNEUR_URL,
        "is_local": is_local,
        "can_push": is_local or site.scheme == "https",
        "push_key": vapid.public_key(),
        "devices": devices.of(athlete),
        "push": connections.find(athlete, "push"),
        "ntfy": connections.find(athlete, "ntfy"),
        "slack": connections.find(athlete, "slack"),
        "sms": connections.find(athlete, "sms"),
        "can_text": sms.is_available(),
        "awaiting_code": phone_numbers.awaiting_code(athlete),
    }
    return render(request, "messages/page.html", context | submitted)
