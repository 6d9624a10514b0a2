"""The tap after a session."""

from agentlog.content import Content, Origin, Sentence, public
from agentlog.kinds import Kind
from agents.models import SessionRating
from agents.phrases import day_name
from agents.planning import outcomes
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import Refused, atomic_for
from training import plan
from training.metrics.symptoms import CHECK_IN

Felt, Reason = SessionRating.Felt, SessionRating.Reason
# With no recording, this much of an unfinished workout is taken to have been done.
UNFINISHED_SHARE = 2 / 3


def rate(athlete: Athlete, workout_id: int, felt: str, reason: str | None, origin: Origin) -> None:
    """A workout that nothing has recorded is marked as done, so the tap is enough."""
    if felt not in Felt.values or reason not in (None, *Reason.values):
        raise Refused("That is not one of the answers.")
    reason = (reason or Reason.TOO_HARD.value) if felt == Felt.FAILED else None
    with atomic_for(athlete, origin) as tx:
        workout = athlete.workouts.get(pk=workout_id)
        earlier = athlete.session_ratings.filter(workout=workout).first()
        if not plan.is_done(workout):
            share = UNFINISHED_SHARE if felt == Felt.FAILED else 1
            outcomes.mark_done(athlete, workout.pk, round(workout.minutes * share), None, origin)
        elif earlier and (earlier.felt, earlier.reason) == (felt, reason):
            return
        athlete.session_ratings.update_or_create(
            workout=workout, defaults={"felt": felt, "reason": reason}
        )
        summary = f"{workout.as_done} of {day_name(workout.date)}: {Felt(felt).label.lower()}."
        why = [Sentence(f"{Reason(reason).label}.", True, (CHECK_IN,))] if reason else []
        outcome = {"workout": workout.pk, "felt": felt}
        content = Content(public(summary), summary, reasoning=tuple(why), outcome=outcome)
        tx.queue(JobKind.INPUTS_CHANGED, tx.log(Kind.ACTIVITY, content, about=workout.date))
