"""What the two admin sites share: the product's login and look, and rows that stay as they are."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, include, path, reverse
from django.views.decorators.cache import never_cache

View = Callable[..., HttpResponse]


class StaffSite(admin.AdminSite):
    """A subclass supplies `has_permission`, `index`, `tabs` and any `pages` of its own."""

    # Each tab's label, and the name of its URL within this site.
    tabs: Sequence[tuple[str, str]] = ()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.disable_action("delete_selected")

    def pages(self) -> list[URLPattern]:
        """Wrap each view in `admin_view`."""
        return []

    def get_urls(self) -> list[URLPattern | URLResolver]:
        # None of the admin's own login and password pages, which would bypass allauth's checks.
        tables = [
            path(f"{model._meta.model_name}/", include(table.urls))
            for model, table in self._registry.items()
        ]
        return [
            path("", self.admin_view(self.index), name="index"),
            path("jsi18n/", self.admin_view(self.i18n_javascript), name="jsi18n"),
            *self.pages(),
            *tables,
        ]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @never_cache
        @login_required
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not self.has_permission(request):
                raise Http404
            request.current_app = self.name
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


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """A table for anyone whom the site lets in. Its rows cannot be edited here."""

    list_display_links = None
    show_facets = admin.ShowFacets.NEVER

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_changelist"
        return [path("", self.admin_site.admin_view(self.changelist_view), name=name)]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
