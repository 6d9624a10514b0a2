"""What a monitor asks. None of it needs a login."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from agents.jobs import health


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """It asks nothing of the database, which restarting this process would not mend."""
    return JsonResponse({"alive": True})


@require_safe
@never_cache
def readyz(request: HttpRequest) -> HttpResponse:
    failing = health.failing(timezone.now())
    return JsonResponse({"ready": not failing, "failing": failing}, status=503 if failing else 200)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    offered = request.headers.get("Authorization", "")
    if not constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}"):
        text = "Send SOIGNEUR_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(text, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})

    # Most sites are never scraped, and need not import the client.
    from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

    from web.health.metrics import FromDatabase

    return HttpResponse(generate_latest(FromDatabase()), CONTENT_TYPE_PLAIN_0_0_4)
