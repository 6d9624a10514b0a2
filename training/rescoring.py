"""Scoring stale activities again, in slices that keep other work waiting only briefly."""

from collections.abc import Callable, Iterator

from agentlog.content import Content, Origin, statement
from agentlog.kinds import Kind
from athletes.jobs import JobKind
from athletes.models import Job
from athletes.transactions import atomic_for
from config.pacing import Pace
from training.scoring import Scorer

SLICE = 25
# The cause of the job that a migration queues.
UPGRADE = "upgrade"


def rescore(job: Job, origin: Origin, on_slice: Callable[[], None]) -> None:
    athlete, pace = job.athlete, Pace()
    scorer = Scorer(athlete)
    scorable = athlete.activities.filter(streams_erased=False).order_by("-date")
    rows = scorable.values_list("pk", "date", "sport", "scored_with")
    stale = [pk for pk, day, sport, stamp in rows if stamp != scorer.stamp(day, sport)]
    for offset in range(0, len(stale), SLICE):
        with pace, atomic_for(athlete, origin) as tx:
            scorer = Scorer(athlete)
            activities = list(athlete.activities.filter(pk__in=stale[offset : offset + SLICE]))
            for activity in activities:
                scorer.refresh(activity)
            # In the job's row, so that one which is resumed counts on from there.
            scored = job.payload.get("scored", 0) + len(activities)
            Job.objects.filter(pk=job.pk).update(payload=job.payload | {"scored": scored})
            # With the last slice, so that a crash cannot leave the work done and unrecorded.
            if offset + SLICE >= len(stale):
                entry = tx.log(Kind.ACTIVITY, _content(job, scored), key=f"rescore:{job.key}")
                tx.queue(JobKind.INPUTS_CHANGED, entry)
        job.payload["scored"] = scored
        on_slice()


def _content(job: Job, scored: int) -> Content:
    why = " ".join(_upgrades(job)) or "Each is scored with the thresholds of its day."
    return statement(
        f"Scored {scored} of your activities again.",
        f"{why} Earlier entries keep the figures that they were decided on.",
        outcome={"activities": scored},
    )


def _upgrades(job: Job) -> Iterator[str]:
    """The first job to run does the work of every upgrade that is waiting."""
    waiting = job.athlete.jobs.filter(kind=job.kind, cause=UPGRADE, state=Job.State.OPEN)
    keys = {job.key, *waiting.values_list("key", flat=True)}
    if "method:2" in keys:
        faulty = job.athlete.activities.exclude(left_out=[]).count()
        yield (
            "This version leaves out what a sensor got wrong, standing still and time in a "
            f"vehicle. It found such a part in {faulty or 'none'} of them. Activities marks "
            "each, and you can count it after all."
        )
    if "method:3" in keys:
        yield (
            "Runs are now scored by normalised, graded pace, so intervals and hills count for "
            "more. Best efforts were worked out again, with hills and pauses counted."
        )
