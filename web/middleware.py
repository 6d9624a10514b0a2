from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from athletes.models import Athlete

Handler = Callable[[HttpRequest], HttpResponse]


def local_time(get_response: Handler) -> Handler:
    """Pages show dates and times in the athlete's own zone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        with timezone.override(user.zone if isinstance(user, Athlete) else "UTC"):
            return get_response(request)

    return middleware


def login_for_fragments(get_response: Handler) -> Handler:
    """htmx would follow a redirect to the login page, and put that inside the page it is on."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response, htmx = get_response(request), HtmxDetails(request)
        target = urlsplit(response.get("Location", "")).path
        if htmx and target == reverse(settings.LOGIN_URL):
            back = {"next": htmx.current_url_abs_path} if htmx.current_url_abs_path else None
            return HttpResponseClientRedirect(reverse(settings.LOGIN_URL, query=back))
        return response

    return middleware
