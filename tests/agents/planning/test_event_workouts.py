"""Work for an event keeps its character, whatever chooses again."""

import datetime as dt
from itertools import product

import pytest

from agents.ability.rules.choosing import Choice, Coming, choose
from agents.planning import outcomes, workouts
from agents.planning.rules.selection import SelectionInputs, rank
from agents.readiness.rules.policy import Policy
from athletes.transactions import atomic_for
from tests.agents.planning.scenes import train_now
from tests.rider import csv
from training.library import TEMPLATES, find, paced
from training.library.difficulty import difficulty
from training.metrics import fitness
from training.models import Workout
from training.preferences import Preferences
from training.prescribing import as_it_comes, prescribe, resized

DAY = dt.date(2026, 3, 3)
SPORTS = ("cycling", "running", "swimming", "strength")
EVENT_WORK = [
    prescribe(own, own.min_minutes)
    for each in TEMPLATES.values()
    if each.series
    for own in [paced(each, race_effort=0.9, swim_pace=110)]
]


def winner(planned, disliked=(), **more):
    liked = Preferences(SPORTS, ("barbell", "dumbbells"), disliked=disliked)
    inputs = SelectionInputs(DAY, planned.minutes, (), Policy(), liked, planned=planned, **more)
    return next(each.workout for each in rank(inputs) if each.workout.load <= planned.load)


def is_in_character(new, planned):
    paces = [each.template.partition("+")[2] for each in (new, planned)]
    return new.series == planned.series and paces[0] == paces[1]


def coach_plans(rider, prescription, offset=0, **more):
    with atomic_for(rider.athlete, rider.origin) as tx:
        workout = Workout(athlete=rider.athlete)
        details = workouts.Details(rider.day(offset), prescription, **more)
        workouts.write(tx, workout, details, by_planner=True)
    return workout


def test_no_score_swaps_it_for_a_generic_workout():
    for planned in EVENT_WORK:
        levels = {(planned.sport, planned.series): 1}
        disliked = (planned.library_workout.family,)
        assert is_in_character(winner(planned, disliked, phase="base", levels=levels), planned)


def test_after_unplanned_hard_work_it_gives_way_only_to_something_easy():
    for planned in (
        each for each in EVENT_WORK if each.is_hard or (each.is_key and each.has_efforts)
    ):
        chosen = winner(planned, days_since_hard=1)
        assert not (chosen.is_hard or chosen.has_efforts)


def test_a_skipped_step_is_repeated_at_the_same_race_pace(rider):
    earlier, later = (find(f"ride_race_pace_{each}+r90") for each in ("3x8", "3x12"))
    skipped = coach_plans(rider, prescribe(earlier, 60), -7)
    outcomes.mark_skipped(rider.athlete, skipped.pk, True, rider.origin)
    coach_plans(rider, prescribe(later, 60))
    rider.run()
    assert rider.athlete.changes.get().items.get().new.template == earlier.key
    assert "not your next step" in rider.log("proposed_adaptation")[0].text()


def test_train_now_with_less_time_gives_a_shorter_step_of_the_series(rider):
    coach_plans(rider, prescribe(find("ride_race_pace_2x30+r90"), 90))
    assert train_now(rider, 45)[1].template == "ride_race_pace_3x8+r90"


def test_a_commitment_is_never_replaced_and_has_no_difficulty(rider):
    club = as_it_comes("cycling", "tempo", 120, "Club ride", 0.8)
    coach_plans(rider, club, protected=True)
    rider.upload(csv([{"date": rider.day(-1), "minutes": 60, "load": 95}]))
    rider.run()
    assert not rider.athlete.changes.exists()
    assert winner(club, ("tempo",), days_since_hard=1) == club and difficulty(club) is None


@pytest.mark.parametrize("level", [1, 5, 10])
def test_the_level_chooser_stays_within_the_series(level):
    curve = [fitness.Day(DAY - dt.timedelta(n), 50, 50, 50) for n in range(7, -1, -1)]
    kinds = ("tempo", "sweet_spot", "threshold", "vo2max", "anaerobic")
    levels, changed = {sport: dict.fromkeys(kinds, level) for sport in SPORTS}, 0
    for planned, free in product((each for each in EVENT_WORK if each.is_hard), (60, 120)):
        coming = Coming(1, DAY + dt.timedelta(1), planned, free)
        loads = {coming.date: planned.load}
        new = choose(Choice([coming], levels, curve, loads, Policy(), Preferences())).get(
            1, planned
        )
        assert is_in_character(new, planned)
        changed += new != planned
    assert changed


def test_making_it_shorter_keeps_the_series():
    planned = prescribe(find("run_marathon_pace_2x30+r84"), 80)
    assert resized(planned, 50).template == "run_marathon_pace_30+r84"
