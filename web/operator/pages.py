from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def page(
    request: HttpRequest, site: AdminSite, template: str, title: str, /, **context: Any
) -> HttpResponse:
    context |= {**site.each_context(request), "title": title}
    return render(request, f"operator/{template}.html", context)
