"""How pages meet the rate limits."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from athletes.limits import Limit, TooMany, address_of
from web.access import View


def limit_guesses(limit: Limit) -> Callable[[View], View]:
    """For pages whose address is a secret. Past the limit, a right guess is refused as well."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            address = address_of(request)
            limit.check(address)
            try:
                response = view(request, **arguments)
            except Http404:
                limit.spend(address)
                raise
            # allauth answers a bad password link with 200.
            context = getattr(response, "context_data", None) or {}
            if response.status_code in (404, 410) or "token_fail" in context:
                limit.spend(address)
            return response

        return guarded

    return decorate


class TooManyPage(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, problem: Exception) -> HttpResponse | None:
        return too_many(request, problem) if isinstance(problem, TooMany) else None


def too_many(request: HttpRequest, refusal: TooMany | None = None) -> HttpResponse:
    """allauth gives no refusal. The limits for which it asks for this page last a minute."""
    refusal = refusal or TooMany("attempts", 60)
    page = render(request, "429.html", {"problem": str(refusal)})
    return HttpResponse(page.content, status=429, headers=refusal.headers)
