from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from web.access import AthleteRequest, athlete_page
from web.pages.ability.panels import panels


@require_safe
@athlete_page
def ability(request: AthleteRequest) -> HttpResponse:
    return render(request, "ability/page.html", panels(request.user, request.GET, is_owner=True))
