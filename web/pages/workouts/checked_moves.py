"""Saying what is wrong with a move on the page that follows it."""

import datetime as dt
from dataclasses import dataclass

from django.http import HttpResponse
from django.utils import timezone

from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Reading, read
from training import plan
from training.models import Workout
from web.access import AthleteRequest
from web.pages.answers.cards import Card
from web.pages.log.beside import card_of

IN_SESSION = "checked_move"


@dataclass(frozen=True)
class CheckedMove:
    entry: Reading
    workout: Workout
    # None if its day is over.
    back_to: dt.date | None
    # The repair, where there is one to answer.
    card: Card | None


def showing(
    request: AthleteRequest, entry: AgentLogEntry | None, redirect: HttpResponse
) -> HttpResponse:
    if entry:
        request.session[IN_SESSION] = entry.pk
        # Or the page would open at the workout, with the notice out of sight.
        redirect["Location"] = redirect["Location"].partition("#")[0] + "#checked"
    return redirect


def take(request: AthleteRequest) -> CheckedMove | None:
    """Once, like a message. The repair then waits beside its workout."""
    if not (pk := request.session.pop(IN_SESSION, None)):
        return None
    athlete = request.user
    entry = read(AgentLogEntry.objects.get(chain_id=athlete.chain_id, pk=pk), OWNER)
    if not (workout := plan.workouts(athlete).filter(pk=entry.outcome.get("moved", 0)).first()):
        return None
    was_on = dt.date.fromisoformat(entry.outcome["moved_from"])
    back_to = was_on if was_on >= timezone.localdate() else None
    return CheckedMove(entry, workout, back_to, card_of(athlete, entry))
