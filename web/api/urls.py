from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import URLPattern, re_path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation

from web.api import (
    ability,
    answering,
    errors,
    moving,
    plan_check,
    planning,
    reading,
    sending,
    workouts,
)

View = Callable[..., HttpResponseBase]


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        # ninja would add the module's name, which is not public.
        return operation.view_func.__name__


api = Api(
    title="Soigneur",
    version="1",
    description="Make a token under Settings, and send it as `Authorization: Bearer TOKEN`.",
    # Its browsable page would need inline styles, which the content security policy forbids.
    docs_url=None,
    urls_namespace="api",
)
for module in (reading, answering, sending, ability, moving, plan_check, planning, workouts):
    api.add_router("", module.router)
for problem in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(problem, errors.explain)


def _in_our_shape(view: View) -> View:
    @never_cache
    @wraps(view)
    def shaped(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        response = view(request, **arguments)
        if response.status_code != 405:
            return response
        allowed = response["Allow"]
        return errors.respond(405, f"This address takes {allowed}.", headers={"Allow": allowed})

    return shaped


@csrf_exempt
def _unknown(request: HttpRequest) -> HttpResponseBase:
    return errors.respond(404, "The API has no such address. See /api/v1/openapi.json.")


app_name = "api"
urlpatterns = [
    *(
        URLPattern(url.pattern, _in_our_shape(url.callback), name=url.name)
        for url in api.urls[0]
        if isinstance(url, URLPattern) and url.name != "api-root"
    ),
    # In place of ninja's own, which answers with a page.
    re_path("", _unknown, name="api-root"),
]
