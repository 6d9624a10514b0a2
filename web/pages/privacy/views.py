"""What an athlete allows, who has looked, and leaving. None of it waits for onboarding."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from agents.account import closing, download, retention
from agents.feedback import experiments
from athletes import profile
from athletes.consent import set_consent
from athletes.models import Athlete, DataAccess, Purpose
from athletes.ownership import values_of
from web.access import AthleteRequest, go_back, origin_of
from web.forms.rendering import cleaned, refusals_as_messages, refusals_shown_on, submitted
from web.pages.privacy import consents
from web.pages.privacy.forms import CloseForm, ConsentForm, PrivacyForm

LATEST_ACCESSES = 5
ACCESSES_PER_PAGE = 50


@never_cache
@login_required
def privacy(request: AthleteRequest) -> HttpResponse:
    athlete = request.user
    form = PrivacyForm(submitted(request), initial=values_of(athlete, PrivacyForm.base_fields))
    if form.is_valid():
        with refusals_shown_on(form):
            profile.change_settings(athlete, form.cleaned_data, origin_of(athlete))
            messages.success(request, "Privacy settings saved.")
            return redirect("privacy")
    context = {
        "form": form,
        "consents": consents.panel(athlete),
        "has_wellness": athlete.wellness.exists(),
        "coach_links": athlete.coach_links.select_related("coach").order_by("-pk"),
        "accesses": Paginator(_accesses(athlete), LATEST_ACCESSES).page(1),
    }
    return render(request, "privacy/privacy.html", context)


@require_POST
@login_required
def consent(request: AthleteRequest) -> HttpResponse:
    with refusals_as_messages(request):
        data = cleaned(ConsentForm(request.POST))
        purpose, granted = data["purpose"], data["answer"] == "give"
        if purpose == Purpose.EXPERIMENTS and not granted:
            experiments.withdraw(request.user, origin_of(request.user))
        else:
            set_consent(request.user, purpose, granted, origin_of(request.user))
        said = "given" if granted else "withdrawn"
        messages.success(request, f"Consent {said} for {purpose.label}.")
    return go_back(request, "privacy")


@never_cache
@login_required
def data_access(request: AthleteRequest) -> HttpResponse:
    page = Paginator(_accesses(request.user), ACCESSES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "privacy/data_access.html", {"accesses": page})


@require_POST
@never_cache
@login_required
def download_everything(request: AthleteRequest) -> StreamingHttpResponse:
    name = f"soigneur-{timezone.localdate()}.zip"
    return StreamingHttpResponse(
        download.begin(request.user, origin_of(request.user)),
        content_type="application/zip",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@require_POST
@login_required
def delete_wellness(request: AthleteRequest) -> HttpResponse:
    with refusals_as_messages(request):
        retention.ask_to_delete_wellness(request.user, origin_of(request.user))
        messages.success(request, "Your wellness data is being deleted. Your log will say when.")
    return redirect("privacy")


@sensitive_post_parameters()
@never_cache
@login_required
def close_account(request: AthleteRequest) -> HttpResponse:
    athlete = request.user
    form = CloseForm(submitted(request), athlete)
    if form.is_valid():
        with refusals_shown_on(form):
            anyway = form.cleaned_data.get("even_if_last_operator", False)
            closing.shut(athlete, origin_of(athlete), even_if_last_operator=anyway)
            logout(request)
            messages.success(request, "Your account is closed, and its data is being erased.")
            return redirect("account_login")
    return render(request, "privacy/close.html", {"form": form})


def _accesses(athlete: Athlete) -> QuerySet[DataAccess]:
    return athlete.data_accesses.select_related("viewer").order_by("-last_at", "-pk")
