"""The one way for a coach's request to reach an athlete."""

from django.http import Http404
from django.utils import timezone

from athletes import coaches, data_access
from athletes.models import CoachLink
from web.staff_site import StaffRequest


def link_to(request: StaffRequest, athlete_id: int) -> CoachLink:
    """An athlete who is missing and one who is someone else's look the same."""
    if link := coaches.roster_of(request.user).filter(athlete__pk=athlete_id).first():
        return link
    raise Http404


def record_access(link: CoachLink, subject: str, *, with_biometrics: bool = False) -> None:
    now = timezone.now()
    data_access.record(
        link.coach, [link.athlete], "coach", subject, now, with_biometrics=with_biometrics
    )
