"""Who may coach whom, and what they may read. It is looked up afresh each time it is used."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from django.db.models import QuerySet

from agentlog.content import Actor, Origin, statement
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import Audience, Reading
from athletes import jobs
from athletes.consent import has_consent
from athletes.jobs import JobKind
from athletes.models import Athlete, CoachLink, Job, Mode, Purpose
from athletes.transactions import AthleteTransaction, Refused, atomic_for

# Kinds are listed rather than left out, since that an entry exists can itself give an illness away.
CALLS = frozenset(
    {
        *(Kind.READINESS, Kind.LOAD_AUDIT, Kind.RECHECK, Kind.LOAD_ADJUSTMENT),
        *(Kind.PROPOSED_ADAPTATION, Kind.WORKOUT_ADAPTATION, Kind.ADAPTATION_DECISION),
        *(Kind.WORKOUT_SELECTION, Kind.PLAN_REGENERATION, Kind.PHASE_TRANSITION),
        *(Kind.WEEKLY_PLAN, Kind.PLAN_EDIT, Kind.COACHING, Kind.ESCALATION),
    }
)
TRAINING = frozenset({Kind.ACTIVITY, Kind.POST_WORKOUT, Kind.WEEKLY_REVIEW, Kind.LEVEL})
WITH_BIOMETRICS = CALLS | TRAINING | {Kind.CHECK_IN, Kind.AGENT_ACTION}
DIGEST_TIME = dt.time(7)


def links_to(athlete: Athlete) -> QuerySet[CoachLink]:
    """The athlete's coaches."""
    return athlete.coach_links.filter(revoked_at=None, coach__is_active=True)


def roster_of(coach: Athlete) -> QuerySet[CoachLink]:
    return coach.roster_links.filter(revoked_at=None, athlete__is_active=True)


def audience_of(link: CoachLink) -> Audience:
    if link.sees_biometrics and has_consent(link.athlete, Purpose.BIOMETRICS):
        return Audience(biometrics=True, kinds=WITH_BIOMETRICS)
    return Audience(kinds=CALLS, workings=False)


def named_in(entry: Reading) -> str | None:
    """The coach whom an entry is by or about. It holds only an id, so a name can be erased."""
    return names_in([entry]).get(entry.id)


def names_in(entries: Iterable[Reading], names: Mapping[int, str] | None = None) -> dict[int, str]:
    """By the id of each entry that has a coach. `names` are the coaches', if already read."""
    ids = {entry.id: pk for entry in entries if (pk := _coach_in(entry)) is not None}
    if not ids:
        return {}
    if names is None:
        names = dict(Athlete.objects.filter(pk__in=ids.values()).values_list("pk", "username"))
    return {entry_id: names.get(pk, "a former coach") for entry_id, pk in ids.items()}


def _coach_in(entry: Reading) -> int | None:
    actor = entry.actor
    return actor.id if actor and actor.role == "coach" else entry.outcome.get("coach")


def origin_of(coach: Athlete, now: dt.datetime) -> Origin:
    return Origin(Actor("coach", coach.pk), "coach_site", now)


@contextmanager
def atomic_for_coach(link: CoachLink, now: dt.datetime) -> Iterator[AthleteTransaction]:
    """The link is checked under the lock, so nothing gets through after it is revoked."""
    with atomic_for(link.athlete, origin_of(link.coach, now)) as tx:
        if not links_to(link.athlete).filter(pk=link.pk).exists():
            raise Refused(f"You no longer coach {link.athlete.username}.")
        yield tx


def supervisors(athlete: Athlete, names: Iterable[str] | None = None) -> str:
    """Whom proposals wait for, such as "kim or sam". Blank if the athlete answers them.

    `names` are those of their coaches, if they have been read.
    """
    if athlete.mode != Mode.SUPERVISED:
        return ""
    if names is None:
        names = links_to(athlete).order_by("pk").values_list("coach__username", flat=True)
    return " or ".join(names)


def why_not_decide(athlete: Athlete, actor: Actor) -> str | None:
    if actor.role != "coach" and (names := supervisors(athlete)):
        return f"You chose to have your coach decide, so this is for {names} to answer."
    return None


def end_unattended_supervision(tx: AthleteTransaction) -> None:
    athlete = tx.athlete
    if athlete.mode == Mode.SUPERVISED and not links_to(athlete).exists():
        athlete.mode = Mode.PREVIEW
        athlete.save(update_fields=["mode"])
        summary = "Changes now wait for your own approval, because you no longer have a coach."
        tx.notify(tx.log(Kind.SETTINGS, statement(summary, outcome={"mode": Mode.PREVIEW.value})))


def notify(tx: AthleteTransaction, link: CoachLink, entry: AgentLogEntry) -> None:
    """Have one coach mailed about an entry without waiting for their digest, once."""
    jobs.enqueue(
        tx.athlete,
        JobKind.TELL_COACH,
        key=f"{entry.seq}:{link.coach_id}",
        cause=entry.kind,
        due_at=tx.now,
        seq=entry.seq,
        coach=link.coach_id,
    )


def next_digest_at(coach: Athlete, now: dt.datetime) -> dt.datetime:
    today = coach.day_at(now)
    todays = coach.instant(today, DIGEST_TIME)
    return todays if todays > now else coach.instant(today + dt.timedelta(1), DIGEST_TIME)


def retime_digest(coach: Athlete) -> None:
    """After a change of time zone."""
    for job in coach.jobs.filter(kind=JobKind.DIGEST, state=Job.State.OPEN):
        job.due_at = coach.instant(dt.date.fromisoformat(job.key), DIGEST_TIME)
        job.save(update_fields=["due_at"])


def queue_digest(coach: Athlete, day: dt.date) -> None:
    """Each digest queues the next, so the tick need not look for coaches."""
    due_at = coach.instant(day, DIGEST_TIME)
    jobs.enqueue(coach, JobKind.DIGEST, key=day.isoformat(), cause="schedule", due_at=due_at)
