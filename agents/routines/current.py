"""The routine that goes with a workout as it now stands."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from django.utils.crypto import salted_hmac

from agentlog.reading import OWNER, read
from agents.models import FoundRoutine
from agents.routines.rules import wishes
from agents.routines.rules.built_in import built_in
from agents.routines.rules.screening import Candidate
from agents.routines.rules.wishes import Wish
from athletes.models import Athlete
from training import plan
from training.library import Template
from training.models import PlanSettings, Workout
from training.preferences import Preferences


@dataclass(frozen=True)
class Routine:
    wish: Wish
    built_in: Template
    # Whether that differs from the workout's own steps, or it has none.
    stands_in: bool
    # The entry that tells of the search, once there has been one, and what it chose, if anything.
    entry_id: int | None = None
    found: Candidate | None = None


def routine_for(workout: Workout) -> Routine | None:
    return routines_for(workout.athlete, [workout]).get(workout.pk)


def routines_for(athlete: Athlete, workouts: Iterable[Workout]) -> dict[int, Routine | None]:
    """By workout id."""
    if not (wanted := [each for each in workouts if each.kind in wishes.KINDS]):
        return {}
    settings = plan.settings_of(athlete)
    liked = plan.preferences_from(athlete, settings, athlete.restrictions.order_by("pk"))
    found = FoundRoutine.objects.filter(workout__in=wanted).select_related("entry__stored")
    searches = {(each.workout_id, each.digest): each for each in found.order_by("-pk")}
    return {each.pk: _routine(each, settings, liked, searches) for each in wanted}


def _routine(
    workout: Workout,
    settings: PlanSettings,
    liked: Preferences,
    searches: dict[tuple[int, str], FoundRoutine],
) -> Routine | None:
    usual = next((sport for sport in liked.sports if liked.allows(sport, workout.date)), "mobility")
    needs = settings.access_needs or ()
    wish = wishes.wish_for(workout.current, usual, settings.routine_place, liked.equipment, needs)
    if wish is None:
        return None
    template = built_in(wish, workout.template, liked.disliked)
    stands_in = template.key != workout.template and not workout.written
    search = searches.get((workout.pk, digest_of(wish)))
    if search is None:
        return Routine(wish, template, stands_in)
    chosen = read(search.entry, OWNER).content.receipt.get("chosen")
    return Routine(wish, template, stands_in, search.entry_id, chosen and Candidate(**chosen))


def digest_of(wish: Wish) -> str:
    """Keyed: there are so few wishes that a plain hash would give away the encrypted needs."""
    return salted_hmac("routine", repr(astuple(wish)), algorithm="sha256").hexdigest()
