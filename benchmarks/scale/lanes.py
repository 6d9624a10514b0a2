"""The same morning twice: in peace, and beside a long import and a model that never answers."""

import datetime as dt
import io
import zipfile
from collections.abc import Callable

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import Min
from django.utils import timezone

from agents.imports import lifecycle
from athletes.jobs import JobKind
from athletes.models import Job, Lane
from benchmarks import rides
from benchmarks.scale import population, stack
from benchmarks.scale.mornings import wait_for_calls
from benchmarks.scale.targets import check
from tests.fakes.model import FakeModel
from tests.fakes.server import HANG, Outside

ATHLETES, RIDES = 200, 3000


def measure() -> None:
    originals = population.originals()
    in_peace = _seconds(population.copies(originals, ATHLETES), {})

    with population.days_ago(0) as clock:
        importer = population.Life(clock, 0)
    ids = population.copies(originals, ATHLETES)
    batch = lifecycle.queue_uploads(importer.athlete, [_archive()], importer.origin)
    outside = Outside()
    model = outside.add(FakeModel())
    model.will(HANG)
    env = {"SOIGNEUR_MODEL": "slow", "OPENAI_BASE_URL": f"{outside.url}/model.test/v1"}

    def still_at_it() -> None:
        imported = importer.athlete.activities.count()
        unworded = Job.objects.filter(kind=JobKind.WORD, state=Job.State.OPEN).count()
        batch.refresh_from_db()
        assert imported and not batch.finished_at and len(model.requests) == 1
        print(f"By the last call, {imported:,} rides were in and {unworded} wordings waited.")
        outside.close()

    loaded = _seconds(ids, env, still_at_it)
    print(f"{ATHLETES} calls take {in_peace:.1f} s in peace, and {loaded:.1f} s beside them.")
    # The import takes a core, which the worker and PostgreSQL would otherwise have had.
    check("Beside slow work, against in peace", loaded / in_peace, at_most=1.5)


def _seconds(ids: list[int], env: dict[str, str], then: Callable[[], None] = lambda: None) -> float:
    with stack.celery(*Lane.values, env=env):
        ended = wait_for_calls(ids)
        then()
    began = Job.objects.filter(athlete__in=ids).aggregate(first=Min("due_at"))["first"]
    return ended - began.timestamp()


def _archive() -> SimpleUploadedFile:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number in range(1, RIDES + 1):
            began = timezone.now() - dt.timedelta(number)
            archive.writestr(f"{number}.fit", rides.ride(began, 6000, seed=number))
    return SimpleUploadedFile("rides.zip", packed.getvalue())
