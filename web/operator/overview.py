from django.conf import settings
from django.http import HttpResponse
from django.utils import timezone

from agents.jobs import health
from agents.notify import maintainers
from athletes import incidents, switches
from athletes.models import Job
from web.staff_site import StaffRequest, page

MOST_INCIDENTS = 10


def overview(request: StaffRequest) -> HttpResponse:
    now = timezone.now()
    return page(
        request,
        "overview",
        "Overview",
        failing=health.failing(now),
        last_tick=health.last_tick(),
        uses_redis=bool(settings.REDIS_URL),
        queues=health.queues(now),
        failed_jobs=Job.objects.filter(state=Job.State.FAILED).count(),
        incidents=incidents.ongoing().select_related("viewer").order_by("-pk")[:MOST_INCIDENTS],
        maintainers=maintainers.addresses(),
        moved=[(each, state) for each, state in switches.current_states() if state != each.default],
    )
