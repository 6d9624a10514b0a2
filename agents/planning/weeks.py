"""Setting out the coming weeks, each Sunday."""

import datetime as dt
from dataclasses import replace
from itertools import groupby

from agentlog.content import Origin, Sentence, public, suppressed
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.planning import season_entries
from athletes.models import Athlete
from athletes.transactions import atomic_for
from training import history, plan
from training.dates import monday_of
from training.models import Season

# Comfortably more entries than the longest season has weeks.
ENTRIES_RECALLED = 200
FAR_OFF = 5


def announce(athlete: Athlete, day: dt.date, origin: Origin) -> None:
    """The next week always gets an entry, and each later one when it is new or has changed."""
    with atomic_for(athlete, origin) as tx:
        season, next_monday = plan.season_of(athlete), monday_of(day) + dt.timedelta(7)
        ahead = list(plan.workouts(athlete).filter(date__gte=next_monday))
        if not ahead:
            content = suppressed("no_plan", "Nothing is planned for the coming weeks.")
            tx.log(Kind.WEEKLY_PLAN, content, about=day, key=f"no-weeks:{day}")

        earlier = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, kind=Kind.WEEKLY_PLAN)
        newest = earlier.select_related("stored").order_by("-seq")[:ENTRIES_RECALLED]
        readings = [read(entry, OWNER) for entry in newest][::-1]
        said = {reading.outcome.get("start"): reading for reading in readings}

        weeks = [(m, list(w)) for m, w in groupby(ahead, key=lambda w: monday_of(w.date))]
        for monday, workouts in weeks:
            outline = season.weeks.get(monday.isoformat(), {}) if season else {}
            content = season_entries.week(
                monday, outline.get("type", "own"), outline.get("phase"), workouts
            )
            if season and monday == next_monday and not season.waiting_since:
                content = replace(
                    content, reasoning=(*content.reasoning, *_drift(athlete, season, day))
                )
            last = said.get(monday.isoformat())
            unchanged = last is not None and last.outcome == content.outcome
            if not (last and unchanged and (monday != next_monday or last.about == day)):
                tx.log(Kind.WEEKLY_PLAN, content, about=day)


def _drift(athlete: Athlete, season: Season, day: dt.date) -> list[Sentence]:
    if not plan.preferences_of(athlete).endurance_sports:
        return []
    state, projected = history.state_on(athlete, day)[0], season.days.get(day.isoformat())
    if not (state and projected) or abs(state.fitness - projected["fitness"]) < FAR_OFF:
        return []
    figures = f"Fitness is {state.fitness:.0f}, where the plan expected {projected['fitness']:.0f}"
    return [public(f"{figures}. Rebuild the plan to go on from where you are.")]
