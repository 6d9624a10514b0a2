"""What a routine must be like, and the words in which to search for one."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from training.metrics.workouts import Prescription
from training.sports import get_sport

KINDS = ("recovery", "mobility")
# A routine may be this much of the prescription, but never more than the whole.
LEAST_SHARE = 0.75


@dataclass(frozen=True)
class Place:
    label: str
    search_words: str


@dataclass(frozen=True)
class Need:
    label: str
    search_words: str
    # Of the demands that the library's mobility workouts make.
    rules_out: tuple[str, ...]


# Settings store the keys of both, so they never change.
PLACES = {
    "home": Place("At home", "at home"),
    "gym": Place("In a gym", "at the gym"),
    "work": Place("At work", "office"),
    "outdoors": Place("Outdoors", "outdoor"),
}
NEEDS = {
    "no_floor": Need("No getting down on the floor", "no floor", ("floor",)),
    "seated": Need("Seated throughout", "seated chair", ("floor", "standing")),
    "knees": Need("No kneeling or deep knee bends", "knee friendly", ("knees",)),
    "wrists": Need("No weight on the wrists", "wrist free", ("wrists",)),
}
EQUIPMENT_WORDS = {"foam_roller": "foam roller", "band": "resistance band"}
# For the first search, and for a second that leans towards pages which state their length.
SUBJECTS = {
    "mobility": ("gentle mobility routine", "follow along easy beginner stretching video"),
    "cycling": ("easy recovery ride", "follow along zone 1 recovery spin cycling workout"),
    "running": ("easy recovery run", "guided slow recovery jog workout"),
}


@dataclass(frozen=True)
class Wish:
    """Only a number and keys of the tables above, so a query can hold nothing else."""

    sport: str
    minutes: int
    place: str = "home"
    equipment: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()

    @property
    def shortest(self) -> int:
        return math.ceil(LEAST_SHARE * self.minutes)

    @property
    def ruled_out(self) -> set[str]:
        demands = {demand for need in self.needs for demand in NEEDS[need].rules_out}
        return demands | {"floor"} if self.place == "work" else demands


def wish_for(
    workout: Prescription,
    usual_sport: str,
    place: str,
    equipment: Collection[str],
    needs: Collection[str],
) -> Wish | None:
    """None for a workout that takes no routine. `usual_sport` is for one that names no sport."""
    sport = workout.sport or ("mobility" if "seated" in needs else usual_sport)
    if workout.kind == "mobility" or sport == "strength":
        sport = "mobility"
    if workout.kind not in KINDS or sport not in SUBJECTS or not workout.minutes:
        return None
    place = place if place in PLACES else "home"
    if sport != "mobility":
        # They have no bearing on a ride or a run, so nobody is told them.
        return Wish(sport, workout.minutes, place)
    at_hand = [key for key in EQUIPMENT_WORDS if key in equipment and place in ("home", "gym")]
    return Wish(
        sport, workout.minutes, place, tuple(at_hand), tuple(key for key in NEEDS if key in needs)
    )


def queries(wish: Wish) -> list[str]:
    """The first, and the one to try if its results are unclear."""
    # Nobody publishes a 32-minute routine.
    minutes = max(wish.minutes - wish.minutes % 5, wish.shortest)
    return [
        " ".join([f"{minutes} minute", subject, *_conditions(wish)])
        for subject in SUBJECTS[wish.sport]
    ]


def _conditions(wish: Wish) -> list[str]:
    on = get_sport(wish.sport).on
    if on == "wheels":
        return ["outdoor" if wish.place == "outdoors" else "indoor"]
    if on == "foot":
        return ["treadmill" if wish.place == "gym" else "outdoor"]
    equipment = " or ".join(EQUIPMENT_WORDS[key] for key in wish.equipment)
    return [
        PLACES[wish.place].search_words,
        *(NEEDS[need].search_words for need in wish.needs),
        f"{equipment} optional" if equipment else "no equipment",
    ]
