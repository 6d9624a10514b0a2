"""Files, wellness and the check-in."""

from dataclasses import replace
from typing import Annotated

from ninja import File, Form, Router, Status, UploadedFile

from agents.imports import lifecycle, report
from agents.notify import advice
from athletes import limits
from athletes.access import own
from athletes.consent import has_consent
from athletes.models import Purpose, Scope
from athletes.transactions import Refused, atomic_for
from training import documents, mistakes, sent_wellness, wellness
from training.check_in import CheckIn, check_in
from training.documents import Row
from training.metrics.symptoms import Illness
from training.models import Import
from training.readers.plans.options import PlanOptions
from web.api import outputs
from web.api.access import ApiRequest, Token
from web.api.errors import ERRORS
from web.api.inputs import HISTORY, First, Last, NewCheckIn, NewWellness, PlanChoices, between

router = Router(auth=Token(Scope.REPORT))
may_upload = Token(Scope.UPLOAD)

Files = Annotated[list[UploadedFile], File(min_length=1)]


@router.post("/imports", auth=may_upload, response={202: outputs.Import, **ERRORS})
def upload_files(request: ApiRequest, files: Files, plan: Form[PlanChoices]) -> Status[Row]:
    """Queues files or archives, which are recognised by content. Needs `imports:write`."""
    caller = request.auth
    limits.API_UPLOADS.spend(caller.athlete.pk)
    options = PlanOptions(**plan.model_dump(exclude_none=True))
    batch = lifecycle.queue_uploads(caller.athlete, files, caller.origin, caller.token, options)
    return Status(202, _import(batch))


@router.get("/imports/{id}", auth=may_upload, response={200: outputs.Import, **ERRORS})
def get_import(request: ApiRequest, id: int) -> Row:
    """What became of files that this token uploaded. Needs `imports:write`."""
    # A report can quote a health value, which only the file's sender is sure to know already.
    return _import(own(request.auth.athlete, Import, pk=id, token=request.auth.token))


@router.get("/wellness", auth=Token(Scope.BIOMETRICS), response={200: outputs.Wellness, **ERRORS})
def list_wellness(request: ApiRequest, first: First = None, last: Last = None) -> Row:
    """Each day with data, by default from 30 days ago. Needs `biometrics:read`, and consent."""
    if not has_consent(request.auth.athlete, Purpose.BIOMETRICS):
        raise Refused("Wellness data is read only with your consent. See Privacy.")
    days = request.auth.athlete.wellness.all()
    first = first or request.auth.today - HISTORY
    return {"days": documents.of_wellness(between(days, first, last))}


@router.post("/wellness", response={200: outputs.WellnessReceived, **ERRORS})
def send_wellness(request: ApiRequest, day: NewWellness) -> Row:
    """Adds to what was sent for that date before. Needs `wellness:write`, and consent."""
    caller = request.auth
    result = sent_wellness.record(caller.athlete, day.date, day.values(), caller.origin)
    return {"date": day.date, "result": result}


@router.post("/check-in", response={200: outputs.CheckInReceived, **ERRORS})
def send_check_in(request: ApiRequest, answers: NewCheckIn) -> Row:
    """Adds to today's check-in. Needs `wellness:write`, and consent."""
    caller = request.auth
    with atomic_for(caller.athlete, caller.origin):
        for symptom in answers.mistakes:
            mistakes.withdraw(caller.athlete, caller.today, symptom, caller.origin)
        illness = wellness.current_symptoms(caller.athlete, caller.today).illness
        check_in(caller.athlete, _completed(answers, illness), caller.origin)
    lines = advice.for_audience(caller.athlete, caller.today, caller.audience)
    return {"date": caller.today, "advice": list(lines)}


def _completed(answers: NewCheckIn, illness: Illness | None) -> CheckIn:
    """While an illness goes on, a symptom that is left out goes on too."""
    flags = tuple(dict.fromkeys(answers.red_flags))
    sick = answers.sick or answers.fever or bool(flags)
    given = replace(CheckIn(**answers.model_dump(exclude={"mistakes"})), sick=sick, red_flags=flags)
    if sick and illness and "fever" not in answers.model_fields_set:
        given = replace(given, fever=bool(illness.fever))
    if sick and illness and "red_flags" not in answers.model_fields_set:
        given = replace(given, red_flags=illness.red_flags)
    return given


def _import(batch: Import) -> Row:
    ending = "undone" if batch.undone_at else "interrupted" if batch.interrupted else "finished"
    return {
        "id": batch.pk,
        "state": ending if batch.finished_at and not batch.is_being_undone else "running",
        "progress": 1 if batch.finished_at else batch.progress,
        "files": [each.as_json() for each in report.reports_of(batch)],
    }
