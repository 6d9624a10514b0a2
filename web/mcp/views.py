from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from athletes.models import Scope
from web.api import errors
from web.api.access import Token

as_an_assistant = Token(Scope.ASSISTANT)


@csrf_exempt
@never_cache
def mcp(request: HttpRequest) -> HttpResponse:
    """Only a token gives access, so another site's page can forge nothing."""
    try:
        caller = as_an_assistant(request)
        # The SDK takes a second to import, which a site with no assistants need not pay.
        from web.mcp import server

        return server.respond(request, caller.athlete, replace(caller.origin, surface="assistant"))
    except Exception as problem:
        return errors.explain(request, problem)
