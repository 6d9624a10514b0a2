"""Searching the web for a routine to go with each recovery or mobility workout that is near."""

import datetime as dt

from agentlog.content import Origin, suppressed
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agents.models import FoundRoutine
from agents.phrases import day_name
from agents.routines.current import Routine, digest_of, routine_for
from agents.routines.entries import Search, searched
from agents.routines.rules.screening import screen
from agents.routines.rules.wishes import Wish, queries
from agents.services.tavily import client as tavily
from agents.services.tavily.service import Tavily
from athletes import switches
from athletes.clients.errors import ServiceError, Unavailable
from athletes.models import Athlete
from athletes.transactions import atomic_for
from training import plan
from training.models import Workout


def find_routines(athlete: Athlete, origin: Origin) -> None:
    if not Tavily().is_set_up:
        return
    today = athlete.day_at(origin.now)
    near = list(plan.workouts(athlete).filter(date__range=(today, today + dt.timedelta(1))))
    finished = plan.finished(athlete, near)
    for workout in near:
        routine = None if workout.pk in finished else routine_for(workout)
        if routine and not routine.entry_id and _may_search(workout, origin):
            _find(workout, routine, origin)


def _may_search(workout: Workout, origin: Origin) -> bool:
    with atomic_for(workout.athlete, origin) as tx:
        if not tx.athlete.routine_searches:
            summary = (
                "No routine was searched for, because you have not allowed that under Privacy."
            )
            content = suppressed("routine_searches", summary, workout=workout.pk)
            key = f"routine-searches-off:{workout.pk}:{workout.date}"
            tx.log(Kind.ROUTINE, content, about=workout.date, key=key)
        return tx.athlete.routine_searches


def _find(workout: Workout, routine: Routine, origin: Origin) -> None:
    athlete, digest = workout.athlete, digest_of(routine.wish)
    key = f"routine:{workout.pk}:{digest}"
    # A change that was undone brings back a wish that has been searched for already.
    is_known = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, key=key).exists()
    if not is_known and switches.holds_back(
        switches.ROUTINE_SEARCH,
        athlete,
        origin,
        Kind.ROUTINE,
        undone="No routine was searched for, so the built-in one stands.",
        would=[f"searched for one for {workout.current} on {day_name(workout.date)}"],
    ):
        return
    search = Search() if is_known else _search(routine.wish)
    with atomic_for(athlete, origin) as tx:
        entry = tx.chain.find(key) or tx.log(
            Kind.ROUTINE, searched(workout, routine, search), about=workout.date, key=key
        )
        FoundRoutine.objects.update_or_create(
            athlete=athlete, workout=workout, defaults={"digest": digest, "entry": entry}
        )
    if isinstance(search.problem, Unavailable):
        # The next workout must wait for as long as Tavily asked.
        raise search.problem


def _search(wish: Wish) -> Search:
    search = Search()
    for query in queries(wish):
        try:
            results = tavily.search(query)
        except ServiceError as problem:
            # Once a query has been answered, a retry would pay for it again.
            if isinstance(problem, Unavailable) and not search.results:
                raise
            search.results[query], search.problem = None, problem
            break
        search.results[query] = [screen(wish, r.title, r.url, r.content) for r in results]
        if search.first("good") or not search.first("unclear"):
            break
    return search
