"""The lists of runs, failed jobs and incidents. The first two name no athlete."""

import datetime as dt
from collections import Counter
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import date
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html

from agents.jobs import retrying
from agents.models import Run
from agents.phrases import counted
from athletes.models import Incident, Job
from athletes.transactions import Refused
from web.access import operator_origin
from web.operator import runs
from web.operator.runs import Report


class Table(admin.ModelAdmin):  # type: ignore[type-arg]
    """For anyone whom the site lets in. Its rows cannot be edited here."""

    title: str
    list_display_links = None
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    show_full_result_count = False
    sortable_by = ()

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_changelist"
        return [path("", self.admin_site.admin_view(self.changelist_view), name=name)]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """The admin would filter on any column, which could single an athlete out unrecorded."""
        return lookup.removesuffix("__exact") in (*self.list_filter, Outcome.parameter_name)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": self.title})


class Outcome(admin.SimpleListFilter):
    title = parameter_name = "outcome"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("failed", "Failed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Run]) -> QuerySet[Run]:
        return queryset.exclude(failure="") if self.value() else queryset


class Runs(Table):
    title = "Runs"
    list_display = ("run", "started", "state", "duration", "provider", "tokens", "cost")
    list_filter = ("graph", Outcome)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        return runs.without_health_data()

    def run(self, run: Run) -> str:
        url = reverse("operator:run", args=[run.pk])
        return format_html('<a class="nowrap" href="{}">{} {}</a>', url, run.graph.title(), run.pk)

    def started(self, run: Run) -> str:
        return _when(run.started_at)

    def state(self, run: Run) -> str:
        return format_html('<span class="tag {}">{}</span>', Report(run).tone, Report(run).state)

    def duration(self, run: Run) -> str:
        return format_html('<span class="nowrap">{}</span>', Report(run).duration)

    def provider(self, run: Run) -> str:
        return Report(run).provider

    def tokens(self, run: Run) -> int | None:
        return Report(run).tokens or None

    def cost(self, run: Run) -> str:
        return Report(run).cost


class FailedJobs(Table):
    title = "Failed jobs"
    list_display = ("job", "last_due", "attempts", "error")
    list_filter = ("kind",)
    actions = ("retry",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        return Job.objects.filter(state=Job.State.FAILED).order_by("-due_at")

    def get_action_choices(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Leaves out the blank choice, since Retry is the only action."""
        return super().get_action_choices(request, default_choices=[])

    def job(self, job: Job) -> str:
        url = reverse("operator:job", args=[job.pk])
        return format_html('<a href="{}">{} ({})</a>', url, job.title, job.pk)

    def last_due(self, job: Job) -> str:
        return _when(job.due_at)

    @admin.action(description="Retry")
    def retry(self, request: HttpRequest, chosen: QuerySet[Job]) -> None:
        origin = operator_origin(request)
        jobs, refusals = list(chosen.select_related("athlete")), Counter[str]()
        for job in jobs:
            try:
                retrying.retry(job, origin)
            except Refused as refusal:
                refusals[str(refusal)] += 1
        if retried := len(jobs) - refusals.total():
            messages.success(request, f"{counted(retried, 'job')} will be tried again.")
        for reason, count in refusals.items():
            messages.warning(request, f"{counted(count, 'job')} cannot be retried. {reason}")


class Incidents(Table):
    title = "Incidents"
    list_display = ("incident", "began", "ended", "mailed")
    list_filter = ("kind",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Incident]:
        return Incident.objects.select_related("viewer").order_by("-pk")

    def incident(self, incident: Incident) -> str:
        return format_html("<strong>{}</strong><br>{}", incident.get_kind_display(), incident)

    def began(self, incident: Incident) -> str:
        return _when(incident.began_at)

    def ended(self, incident: Incident) -> str:
        return _when(incident.ended_at) or format_html('<span class="tag error">{}</span>', "Open")

    def mailed(self, incident: Incident) -> str:
        return _when(incident.mailed_at) or "Not yet"


def _when(instant: dt.datetime | None) -> str:
    shown = date(timezone.localtime(instant), "j M H:i") if instant else ""
    return shown and format_html('<span class="nowrap">{}</span>', shown)
