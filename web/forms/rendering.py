"""How forms look, and the few widgets that they share."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from athletes.transactions import Refused

EARLIEST, LATEST = dt.date(1980, 1, 1), dt.date(2100, 12, 31)


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Chips(forms.RadioSelect):
    """A row of one-tap choices."""

    def __init__(self) -> None:
        super().__init__(attrs={"class": "chips"})


class DayField(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    default_validators = [MinValueValidator(EARLIEST), MaxValueValidator(LATEST)]


class ClockField(forms.TimeField):
    widget = forms.TimeInput(attrs={"type": "time"}, format="%H:%M")


def submitted(request: Any) -> Any:
    """A form's data. An empty POST still counts as one, so that it gets its errors."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_shown_on(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def refusals_as_messages(request: HttpRequest, level: int = messages.WARNING) -> Iterator[None]:
    """For buttons, which have no page of their own to show a refusal on."""
    try:
        yield
    except Refused as refusal:
        messages.add_message(request, level, str(refusal))


def cleaned(form: forms.Form) -> dict[str, Any]:
    """A button's data. Its first error becomes a refusal."""
    for field in form:
        if field.errors:
            raise Refused(f"{field.label}: {field.errors[0]}")
    return form.cleaned_data
