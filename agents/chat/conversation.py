"""Beginning and ending a turn."""

import datetime as dt
from contextlib import suppress

from django.db import transaction

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agents import memory
from agents.chat import safety
from agents.llm import gates
from agents.models import AgentAction, Turn
from agents.operations import agent_actions
from agents.operations.personal import ReportIllness
from athletes import coaches, jobs
from athletes.consent import has_consent
from athletes.models import Athlete, Purpose
from athletes.transactions import Refused, atomic_for

LONGEST_QUESTION = 1000
# The model is shown this many of the latest turns, if they are no older than this.
TURNS_RECALLED, RECALLED_FOR = 6, dt.timedelta(hours=3)
# After this long a turn is not going to be answered, and must not block the next.
PATIENCE = dt.timedelta(minutes=10)
TOO_LATE = "too much time has passed since you asked"
NO_MODEL = "This site has no language model, so chat cannot answer."
COACH_NOT_TOLD = "Your coach has not been told: they see no chat, and hear of it from a check-in."


def ask(athlete: Athlete, question: str, origin: Origin) -> Turn:
    if not 0 < len(question) <= LONGEST_QUESTION:
        raise Refused(f"A message can have up to {LONGEST_QUESTION} characters.")
    with atomic_for(athlete, origin) as tx:
        turn = Turn(athlete=athlete, at=tx.now, question=question)
        if flags := safety.red_flags_in(question):
            turn.state, turn.answer = Turn.State.SAFETY, safety.MESSAGE
            if coaches.links_to(athlete).exists():
                turn.answer += f" {COACH_NOT_TOLD}"
            turn.save()
            # Not recorded unasked: a phrase can mislead, and a coach cannot be untold.
            if has_consent(athlete, Purpose.BIOMETRICS):
                agent_actions.suggest(tx, ReportIllness(fever=False, red_flags=flags), turn)
            return turn
        if not gates.MODEL.is_set_up:
            raise Refused(NO_MODEL)
        if athlete.turns.filter(state=Turn.State.THINKING, at__gt=tx.now - PATIENCE).exists():
            raise Refused("Soigneur is still answering your last message.")
        turn.read_outside_text = any(earlier.read_outside_text for earlier in recalled(turn))
        turn.save()
        key = str(turn.pk)
        jobs.enqueue(athlete, jobs.JobKind.CHAT, key=key, cause="chat", due_at=tx.now)
        return turn


def recalled(turn: Turn) -> list[Turn]:
    """Oldest first, and none that could repeat what the athlete has since taken back."""
    athlete, since = turn.athlete, turn.at - RECALLED_FOR
    consents = athlete.consents.filter(purpose=Purpose.BIOMETRICS)
    cuts = (memory.last_taken_back(athlete, since), *consents.values_list("revoked_at", flat=True))
    earlier = athlete.turns.filter(at__gt=max(filter(None, (since, *cuts))), at__lte=turn.at)
    settled = earlier.exclude(state=Turn.State.THINKING).order_by("-pk")
    return list(settled[:TURNS_RECALLED])[::-1]


def follows_a_red_flag(turn: Turn) -> bool:
    warned = turn.athlete.turns.filter(state=Turn.State.SAFETY)
    return warned.filter(at__gte=turn.at - RECALLED_FOR).exists()


def finish(turn: Turn, state: Turn.State, answer: str) -> None:
    turn.state, turn.answer, turn.working = state, answer, None
    turn.save(force_update=True)


def break_off(turn: Turn, why: str, origin: Origin) -> None:
    """The model never said that it had finished, so what it began is taken back."""
    with atomic_for(turn.athlete, origin) as tx:
        # Being ill is true whatever else went wrong.
        for action in turn.actions.exclude(operation=ReportIllness.key).order_by("-pk"):
            reason = "The chat broke off before it had finished."
            if action.state == AgentAction.State.PENDING:
                agent_actions.withdraw(tx, action, reason)
            elif action.state == AgentAction.State.DONE:
                with suppress(Refused), transaction.atomic():
                    agent_actions.undo(tx, action, reason)
        stands = turn.actions.filter(state=AgentAction.State.DONE).exists()
        outcome = (
            "Only what is marked as done below stands." if stands else "Your plan is as it was."
        )
        finish(turn, Turn.State.STOOD_IN, f"I could not finish, because {why}. {outcome}")


def clear(athlete: Athlete, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        if athlete.turns.exclude(state=Turn.State.THINKING).delete()[0]:
            summary = "Cleared the chat. What it changed stays in this log."
            tx.log(Kind.SETTINGS, statement(summary))
