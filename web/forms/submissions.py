"""One effect for a form, however often it is sent.

Django masks the CSRF token afresh for each page that it draws. So a double tap or a reload sends
the very same fields, and the same entry on a freshly opened form does not.
"""

import datetime as dt
import hashlib
import json
import time
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import redirect, resolve_url
from django.utils import timezone
from django.utils.crypto import salted_hmac

from agents.models import Submission
from config.encryption import decrypt, encrypt
from web.access import AthleteRequest, View

REMEMBER_FORM = dt.timedelta(days=30)
# With no page behind it, only its timing tells a repeat from a second entry.
REMEMBER_PLAIN_POST = dt.timedelta(minutes=1)
# A request that has not ended by then died with its process.
ABANDONED_AFTER = dt.timedelta(minutes=10)
SECRET_SECONDS = 60
POLL_SECONDS, MOST_POLLS = 0.1, 300


def once(view: View) -> View:
    """A repeat gets the first request's answer. A form that was refused can be sent again.

    Goes inside the check for a login. The view succeeds by redirecting without a warning, or by
    returning `with_secret`.
    """

    @wraps(view)
    def guarded(request: AthleteRequest, **arguments: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, **arguments)
        fingerprint = _fingerprint(request)
        for _ in range(MOST_POLLS):
            if claimed := _claim(request, fingerprint):
                return _run(claimed, view, request, arguments)
            if done := Submission.objects.filter(fingerprint=fingerprint, location__gt="").first():
                return _repeat(request, done)
            time.sleep(POLL_SECONDS)
        messages.info(request, "That is still being saved. There is no need to send it again.")
        return redirect("today")

    guarded.runs_once = True  # type: ignore[attr-defined]
    return guarded


def once_per_page(view: View) -> View:
    """For what a script may mean to repeat, since it stores nothing twice."""
    guarded = once(view)

    @wraps(guarded)
    def either(request: AthleteRequest, **arguments: Any) -> HttpResponseBase:
        return (guarded if _is_from_page(request) else view)(request, **arguments)

    return either


def with_secret(page: HttpResponse, *, afterwards: str) -> HttpResponse:
    """Marks a page that shows a new token or link, which cannot be looked up again.

    After a double tap the browser shows only the second answer, so that is this page too. A later
    repeat goes to `afterwards`.
    """
    page["Content-Location"] = resolve_url(afterwards)
    return page


def _is_from_page(request: HttpRequest) -> bool:
    """A script sends the cookie's own token, which is shorter than a masked one."""
    return len(request.POST.get("csrfmiddlewaretoken", "")) == int(CSRF_TOKEN_LENGTH)


def _fingerprint(request: AthleteRequest) -> str:
    files = [
        (field, upload.name, _digest(upload))
        for field, uploads in request.FILES.lists()
        for upload in uploads
    ]
    sent = [request.user.pk, request.get_full_path(), sorted(request.POST.lists()), files]
    return salted_hmac("submission", json.dumps(sent), algorithm="sha256").hexdigest()


def _digest(upload: Any) -> str:
    digest = hashlib.file_digest(upload.file, "sha256").hexdigest()
    upload.seek(0)
    return digest


def _claim(request: AthleteRequest, fingerprint: str) -> Submission | None:
    """Of requests that overlap, the unique column lets one be the first."""
    now, submissions = timezone.now(), request.user.submissions
    try:
        with transaction.atomic():
            submissions.filter(fingerprint=fingerprint, expires_at__lte=now).delete()
            return submissions.create(fingerprint=fingerprint, expires_at=now + ABANDONED_AFTER)
    except IntegrityError:
        return None


def _run(
    submission: Submission, view: View, request: HttpRequest, arguments: dict[str, Any]
) -> HttpResponseBase:
    row, location = Submission.objects.filter(pk=submission.pk), None
    warnings = _warnings(request)
    try:
        response = view(request, **arguments)
        if location := response.get("Content-Location"):
            _keep_page(submission, response)
        elif _warnings(request) == warnings:
            location = response.get("Location")
        return response
    finally:
        if location:
            remember = REMEMBER_FORM if _is_from_page(request) else REMEMBER_PLAIN_POST
            row.update(location=location, expires_at=timezone.now() + remember)
        else:
            row.delete()


def _warnings(request: HttpRequest) -> int:
    waiting: Any = messages.get_messages(request)
    was_used = waiting.used
    count = sum(message.level >= messages.WARNING for message in waiting)
    # Reading them would otherwise clear them.
    waiting.used = was_used
    return count


def _keep_page(submission: Submission, page: Any) -> None:
    """In the cache, so that the secret reaches neither the database nor a backup."""
    if hasattr(page, "render"):
        page.render()
    cache.set(f"submission:{submission.fingerprint}", encrypt(page.content), SECRET_SECONDS)


def _repeat(request: HttpRequest, submission: Submission) -> HttpResponse:
    if page := cache.get(f"submission:{submission.fingerprint}"):
        return HttpResponse(decrypt(page))
    messages.info(request, "That was sent more than once, and counts once.")
    return redirect(submission.location)
