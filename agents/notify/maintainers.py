"""One email for each incident. If the mail server fails, the next round tries again."""

import datetime as dt
import logging

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string

from agents.notify.message import address_of
from athletes.models import Athlete, Incident
from config import tracing

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 10


def addresses() -> list[str]:
    operators = Athlete.objects.filter(is_staff=True, is_active=True).exclude(email="")
    return list(settings.MAINTAINERS or operators.values_list("email", flat=True))


def notify_of_new_incidents(now: dt.datetime) -> None:
    untold = Incident.objects.filter(mailed_at=None).select_related("viewer").order_by("pk")
    if not (new := list(untold[:MOST_AT_ONCE])) or not (to := addresses()):
        return
    for incident in new:
        context = {"incident": incident, "url": address_of("operator:index")}
        body = render_to_string("emails/incident.txt", context)
        try:
            # Past the breaker, whose opening may be the very news.
            with tracing.span("call email", service="email"):
                send_mail(f"Soigneur incident: {incident.get_kind_display()}", body, None, to)
        except OSError as problem:
            logger.error("Could not mail the maintainers: %r", problem)
            return
        untold.filter(pk=incident.pk).update(mailed_at=now)
