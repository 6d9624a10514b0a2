from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from agentlog.models import Chain
from athletes.models import Athlete

Handler = Callable[[HttpRequest], HttpResponse]
LOG_COOKIE = "log_version"


def local_time(get_response: Handler) -> Handler:
    """Pages show dates and times in the athlete's own zone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        with timezone.override(user.zone if isinstance(user, Athlete) else "UTC"):
            return get_response(request)

    return middleware


def log_version(get_response: Handler) -> Handler:
    """Keeps the browser's 30-second copy of the log from hiding what the athlete has just done.

    The log varies on cookies, and this cookie changes whenever the log has grown.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if isinstance(request.user, Athlete):
            version = str(Chain.objects.get(pk=request.user.chain_id).length)
            if request.COOKIES.get(LOG_COOKIE) != version:
                secure = settings.SESSION_COOKIE_SECURE
                response.set_cookie(
                    LOG_COOKIE, version, httponly=True, samesite="Lax", secure=secure
                )
        return response

    return middleware
