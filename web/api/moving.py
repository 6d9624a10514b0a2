"""Moving a workout, as dragging it on the Plan page does."""

from ninja import Router

from agents.planning import moves, rescheduling
from athletes.access import own
from athletes.models import Scope
from athletes.transactions import Refused
from training.documents import Row
from training.models import Workout
from web.api import outputs
from web.api.access import ApiRequest, Token
from web.api.errors import ERRORS
from web.api.inputs import NewDate

router = Router(auth=Token(Scope.ANSWER))


@router.post("/workouts/{id}/move", response={200: outputs.Move, **ERRORS})
def move_workout(request: ApiRequest, id: int, to: NewDate) -> Row:
    """It is moved whatever is found wrong with its new day. Needs `changes:write`."""
    caller = request.auth
    workout = own(caller.athlete, Workout, pk=id)
    if obstacle := rescheduling.why_not(workout, workout.revision):
        raise Refused(obstacle)
    moves.check_within_reach(to.date, caller.today)
    entry = moves.move(caller.athlete, id, to.date, caller.origin, revision=workout.revision)
    repair = caller.athlete.changes.filter(entry=entry).first() if entry else None
    return {
        "workout_id": workout.pk,
        "date": to.date,
        "findings": moves.findings_in(entry),
        "change_id": repair and repair.pk,
    }
