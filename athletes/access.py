"""The one way for a request to reach a private row."""

from typing import Any, TypeVar

from django.db import models
from django.http import Http404

from athletes.models import Athlete

Row = TypeVar("Row", bound=models.Model)


def own(athlete: Athlete, model: type[Row], **lookup: Any) -> Row:
    """The athlete's row. One that is missing and one that is someone else's look the same."""
    if hasattr(model, "athlete"):
        lookup["athlete"] = athlete
    elif hasattr(model, "activity"):
        lookup["activity__athlete"] = athlete
    else:
        lookup["chain_id"] = athlete.chain_id
    if row := model._default_manager.filter(**lookup).first():
        return row
    raise Http404
