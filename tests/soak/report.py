"""What a soak did, and what came of it."""

from collections import Counter

from agentlog.models import AgentLogEntry
from agents.models import Change
from athletes.models import Athlete, Job
from tests.soak import invariants
from tests.soak.services import WRITES
from training.models import Activity, Import


def breaches(soak):
    athletes, day = Athlete.objects.order_by("pk"), soak.cast.riders[0].day()
    found = invariants.breaches(
        athletes, soak.services.google.by_athlete, day, soak.traffic.confirmed
    )
    habits = [
        f"{rider.athlete.username}: {line}"
        for rider in soak.cast.riders
        for line in rider.habit.breaches()
    ]
    return [*found, *habits, *soak.traffic.complaints, *soak.site.silent_beats()]


def summary(soak):
    traffic, jobs = soak.traffic, Job.objects.filter(attempts__gt=0)
    calls = AgentLogEntry.objects.filter(kind__in=["readiness", "recheck"])
    mailed = [message["X-Job"] for message in soak.services.mail.inbox if message["X-Job"]]
    ability = AgentLogEntry.objects.filter(kind__in=["level", "agent_action"])
    habits = [rider.habit for rider in soak.cast.riders]
    failed = jobs.filter(state=Job.State.FAILED)
    return {
        "kills": _tally(soak.kills),
        "in a job": soak.kills_in_a_job,
        "interrupted": _tally(soak.interrupted),
        "faults": _tally(soak.faults),
        "athletes": len(soak.cast.riders),
        "calls": _tally(calls.values_list("kind", flat=True)),
        "changes": _tally(Change.objects.values_list("state", flat=True)),
        "answers": _tally(action for _, action in traffic.confirmed),
        "habits": _tally(
            step.__name__ for each in habits for step in each.steps()[: each.confirmed]
        ),
        "imports": Import.objects.count(),
        "activities": Activity.objects.count(),
        "ability": _tally(ability.values_list("kind", flat=True)),
        "ntfy": len(soak.services.ntfy.inbox),
        "requests": _tally(traffic.statuses),
        "pages": _tally(soak.pages),
        "event writes": len(soak.services.google.seen(WRITES)),
        "emails": f"{len(mailed)}, of which {len(mailed) - len(set(mailed))} were repeats",
        "jobs": f"{jobs.count()}, of which {jobs.filter(attempts__gt=1).count()} ran again",
        "gave up": _tally(f"{job.title}: {job.error or 'killed'}" for job in failed),
    }


def _tally(things):
    counts = Counter(things)
    each = ", ".join(f"{name} ×{count}" for name, count in counts.most_common())
    return f"{counts.total()} ({each})" if counts else "0"
