"""How forms look, and the few widgets that they share."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.renderers import TemplatesSetting

from athletes.doors import Refused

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
