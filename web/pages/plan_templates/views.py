"""Saving weeks as a template, and laying it on one's own plan or on one's athletes'."""

from contextlib import AbstractContextManager
from itertools import groupby

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from agentlog.content import statement
from agentlog.kinds import Kind
from agents.imports import templates as laying
from agents.imports import undoing
from athletes import coaches
from athletes.access import own
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training import plan_templates
from training.dates import WEEK, monday_of
from training.metrics.workouts import Prescription
from training.models import Import, PlanTemplate
from web.access import AthleteRequest, account_page, origin_of
from web.coach.access import record_access
from web.forms.rendering import refusals_as_messages, refusals_shown_on, submitted
from web.forms.submissions import once
from web.pages.plan_templates.forms import LayForm, SaveForm

MOST_SHOWN = 20


@require_http_methods(["GET", "HEAD", "POST"])
@account_page
@once
def templates(request: AthleteRequest) -> HttpResponse:
    person = request.user
    initial = {"day": monday_of(timezone.localdate()), **request.GET.dict()}
    form = SaveForm(submitted(request), person, initial)
    if form.is_valid():
        data = form.cleaned_data
        link = form.links.get(data["athlete"])
        with refusals_shown_on(form):
            source = link.athlete if link else person
            saved = plan_templates.weeks_of(source, data["day"], data["weeks"], data["name"])
            if link:
                record_access(link, "your plan")
            with atomic_for(person, origin_of(person)) as tx:
                tx.log(Kind.SETTINGS, statement(f"Saved weeks as the template “{saved.name}”."))
                return redirect("plan_template", plan_templates.add(person, saved).pk)
    context = {"form": form, "templates": plan_templates.templates_of(person)}
    return render(request, "library/templates.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@account_page
@once
def template(request: AthleteRequest, pk: int) -> HttpResponse:
    person, row = request.user, own(request.user, PlanTemplate, pk=pk)
    initial = {"day": monday_of(timezone.localdate()) + WEEK, "athletes": [person.pk]}
    form = LayForm(submitted(request), person, initial)
    if form.is_valid():
        for athlete_id in form.cleaned_data["athletes"]:
            whose = "your" if athlete_id == person.pk else f"{form.plans[athlete_id]}’s"
            try:
                with _transaction(person, athlete_id) as tx:
                    laying.lay(tx, row, form.cleaned_data["day"])
                messages.success(request, f"Laid on {whose} plan. Check it before it begins.")
            except Refused as refusal:
                messages.warning(request, f"Not laid on {whose} plan. {refusal}")
        return redirect("plan_template", pk)
    records = plan_templates.records(row, row.monday)
    shown = [(r.date, Prescription(r.kind, r.minutes, r.name, r.sport)) for r in records]
    by_week = groupby(shown, lambda each: (each[0] - row.monday) // WEEK + 1)
    context = {
        "template": row,
        "form": form,
        "weeks": [(number, list(workouts)) for number, workouts in by_week],
        "laid": _laid(row).select_related("athlete").order_by("-pk")[:MOST_SHOWN],
    }
    return render(request, "library/template.html", context)


@require_POST
@account_page
def undo(request: AthleteRequest, pk: int) -> HttpResponse:
    row, wanted = own(request.user, PlanTemplate, pk=pk), request.POST.get("laid")
    with refusals_as_messages(request):
        if not (batch := next((each for each in _laid(row) if str(each.pk) == wanted), None)):
            raise Refused("That has been undone already.")
        with _transaction(request.user, batch.athlete_id) as tx:
            batch = undoing.begin(tx.athlete, batch.pk, tx.origin)
        undoing.go_on(batch, tx.origin)
        messages.success(request, "Undone. What had made way is back.")
    return redirect("plan_template", pk)


@require_POST
@account_page
def remove(request: AthleteRequest, pk: int) -> HttpResponse:
    with atomic_for(request.user, origin_of(request.user)) as tx:
        row = own(tx.athlete, PlanTemplate, pk=pk)
        tx.log(Kind.SETTINGS, statement(f"Removed the template “{row.name}”."))
        row.delete()
    messages.success(request, "Template removed. No plan has changed.")
    return redirect("plan_templates")


def _laid(row: PlanTemplate) -> QuerySet[Import]:
    coached = coaches.roster_of(row.athlete).values("athlete")
    return row.laid.filter(Q(athlete=row.athlete) | Q(athlete__in=coached), undone_at=None)


def _transaction(person: Athlete, athlete_id: int) -> AbstractContextManager[AthleteTransaction]:
    if athlete_id == person.pk:
        return atomic_for(person, origin_of(person))
    if not (link := coaches.roster_of(person).filter(athlete=athlete_id).first()):
        raise Http404
    return coaches.atomic_for_coach(link, timezone.now())
