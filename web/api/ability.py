"""What the athlete can do, and the tap after a session."""

from ninja import Router

from agents.ability import predictions, ratings
from agents.ability.estimates_document import ability_of
from athletes.access import own
from athletes.models import Scope
from athletes.transactions import Refused
from training.documents import Row
from training.models import Workout
from web.api import outputs
from web.api.access import ApiRequest, Token
from web.api.errors import ERRORS
from web.api.inputs import NewRating

router = Router(auth=Token(Scope.READ))
may_report = Token(Scope.REPORT)


@router.get("/ability", response={200: outputs.Ability, **ERRORS})
def get_ability(request: ApiRequest) -> Row:
    """Estimates, curves, levels and race times, as of today. Needs `training:read`."""
    athlete, today = request.auth.athlete, request.auth.today
    times = predictions.race_times(athlete, today)
    events = times.events if times else {}
    return ability_of(athlete, today) | {
        "predictions": [{"event": event, **each._asdict()} for event, each in events.items()],
        "predicted_from": times and times.because,
    }


@router.post("/workouts/{id}/felt", auth=may_report, response={200: outputs.Rating, **ERRORS})
def rate_workout(request: ApiRequest, id: int, answer: NewRating) -> Row:
    """How it felt. One that nothing has recorded is marked as done. Needs `wellness:write`."""
    athlete = request.auth.athlete
    workout = own(athlete, Workout, pk=id)
    if answer.reason and answer.felt != "failed":
        raise Refused("A reason goes only with a workout that you could not finish.")
    ratings.rate(athlete, workout.pk, answer.felt, answer.reason, request.auth.origin)
    rating = athlete.session_ratings.get(workout=workout)
    return {"workout_id": workout.pk, "felt": rating.felt, "reason": rating.reason}
