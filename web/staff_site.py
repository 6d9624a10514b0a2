"""What the two admin sites share: the product's login and look."""

from collections.abc import Sequence
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, URLResolver, include, path, reverse
from django.views.decorators.cache import never_cache

from web.access import AthleteRequest, View


class StaffRequest(AthleteRequest):
    staff_site: admin.AdminSite


def page(request: StaffRequest, template: str, title: str, /, **context: Any) -> HttpResponse:
    """With the site's heading and tabs, from the folder of templates that has its name."""
    site = request.staff_site
    context = {**site.each_context(request), "title": title, **context}
    return render(request, f"{site.name}/{template}.html", context)


class StaffSite(admin.AdminSite):
    """A subclass supplies `has_permission`, `tabs` and `pages`."""

    # Each page's route, view and name. One of them is "index".
    pages: Sequence[tuple[str, View, str]]
    # Each tab's label, and the name of its URL within this site.
    tabs: Sequence[tuple[str, str]]

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.disable_action("delete_selected")

    def get_urls(self) -> list[URLPattern | URLResolver]:
        # None of the admin's own login and password pages, which would bypass allauth's checks.
        tables = [
            path(f"{model._meta.model_name}/", include(table.urls))
            for model, table in self._registry.items()
        ]
        return [
            path("jsi18n/", self.admin_view(self.i18n_javascript), name="jsi18n"),
            *(path(route, self.admin_view(view), name=name) for route, view, name in self.pages),
            *tables,
        ]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @never_cache
        @login_required
        @wraps(view)
        def guarded(request: StaffRequest, *args: Any, **kwargs: Any) -> Any:
            if not self.has_permission(request):
                raise Http404
            request.current_app, request.staff_site = self.name, self
            return view(request, *args, **kwargs)

        return guarded

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        return []

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        tabs = [(label, reverse(f"{self.name}:{name}")) for label, name in self.tabs]
        around = [url for _, url in tabs if request.path.startswith(url)]
        return {
            **super().each_context(request),
            "tabs": tabs,
            "current_tab": max(around, key=len, default=None),
        }
