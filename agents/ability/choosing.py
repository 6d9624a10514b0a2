"""Offering the coming hard workouts at the athlete's level, as one change."""

import datetime as dt
import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from agentlog.content import Sentence, public, quoting
from agentlog.reading import OWNER, read
from agents import memory
from agents.ability import level_entries
from agents.ability.rules.choosing import AHEAD, Choice, Coming, choose
from agents.ability.rules.levels import Event, Levels, is_telling, level_in
from agents.changes import changes, offers
from agents.models import Change
from agents.phrases import day_name, listed
from agents.planning.inputs import free_time, season
from agents.planning.inputs.days_ahead import EASY_WEEKS, is_holding_back
from agents.planning.repair_entries import content_of
from agents.readiness.current import current_call
from agents.readiness.inputs.lately import Lately
from agents.readiness.inputs.policies import policy_of
from athletes.transactions import AthleteTransaction
from training import history as training_history
from training import plan
from training.dates import DAY, WEEK
from training.library.difficulty import difficulty
from training.metrics import fitness
from training.metrics.workouts import Prescription
from training.models import Workout

KEY = "level:"
# With nothing telling for this long, the plan's own progression takes over again.
TELLING_FOR = 6 * WEEK
BY_HABIT = {
    "faded": "Your later intervals tend to fade, so shorter repeats were preferred.",
    "cut_short": "Your workouts tend to end up shorter than planned, so none was made longer.",
}


def choose_again(tx: AthleteTransaction, levels: Levels, history: Sequence[Event]) -> None:
    athlete, telling = (
        tx.athlete,
        [e for e in history if is_telling(e) and e.date >= tx.today - TELLING_FOR],
    )
    pending = athlete.changes.filter(state=Change.State.PENDING, entry__key__startswith=KEY).first()
    followed = {
        sport: own for sport, own in levels.items() if any(e.sport == sport for e in telling)
    }
    edits, habits = _edits(tx, followed, pending) if followed else ([], frozenset())
    wanted = {workout.pk: new for workout, new in edits}
    if pending and wanted == {item.workout_id: item.new for item in pending.items.all()}:
        return
    if pending:
        changes.supersede(tx, pending, "Your levels or your plan have changed since.")
    if not edits:
        return
    about = repr([(w.pk, w.revision, new.template, new.minutes) for w, new in edits])
    key = f"{KEY}{hashlib.sha256(about.encode()).hexdigest()[:32]}"
    if tx.chain.find(key):
        return

    cause = level_entries.told([e for e in telling if e.sport == edits[0][1].sport][-1])
    becomes = listed([f"{workout.date:%A} is {new.name}" for workout, new in edits])
    why = [quoting("activities", _against_level(workout, new, levels)) for workout, new in edits]
    why += [
        Sentence(BY_HABIT[habit], False, (memory.memory_source(f"habit:{habit}"),))
        for habit in sorted(habits)
    ]
    why.append(public("It keeps within your hours, your ramp limit and your form cut-off."))
    content = replace(
        content_of(edits, *why, outcome={"trigger": "level"}),
        summary=quoting("activities", f"{cause}, so {becomes}."),
    )
    offers.offer(tx, edits, content, key=key, is_cap=False)


def _edits(
    tx: AthleteTransaction, levels: Levels, ours: Change | None
) -> tuple[list[tuple[Workout, Prescription]], frozenset[str]]:
    athlete, today, stored = tx.athlete, tx.today, plan.season_of(tx.athlete)
    curve, availability = training_history.curve(athlete, today), season.availability_of(athlete)
    lately, call = Lately(athlete, today), current_call(athlete, today)
    if not (stored and curve and availability) or lately.away_since:
        return [], frozenset()
    availability = free_time.within_calendar(athlete, availability)
    span = plan.span(athlete, today, today + AHEAD + 2 * WEEK)
    to_do = [workout for workout in span.workouts if workout.pk not in span.finished]
    loads: dict[dt.date, float] = defaultdict(float)
    for workout in to_do:
        loads[workout.date] += workout.current.load
    curve[-1] = fitness.topped_up(curve[-1], loads.pop(today, 0))

    def coming(workout: Workout) -> Coming:
        day = workout.date
        others = sum(each.minutes for each in span.planned_on(day) if each != workout)
        is_easy = stored.week_type(day) in EASY_WEEKS or (call and is_holding_back(call.receipt))
        return Coming(
            workout.pk, day, workout.current, availability.minutes(day) - others, not is_easy
        )

    open_ones = [
        workout
        for workout in to_do
        if today + DAY <= workout.date <= today + AHEAD and _is_open(workout, ours)
        if not lately.recoveries.holding(workout.date)
    ]
    habits = frozenset(memory.habits(athlete)).intersection(BY_HABIT)
    liked, policy = plan.preferences_of(athlete), policy_of(athlete)
    choice = Choice([*map(coming, open_ones)], levels, curve[-8:], loads, policy, liked, habits)
    chosen = choose(choice)
    return [(each, chosen[each.pk]) for each in open_ones if each.pk in chosen], habits


def _is_open(workout: Workout, ours: Change | None) -> bool:
    """Soigneur's own hard workout, that nothing else is changing and the athlete has not kept."""
    is_ours = workout.by_planner and workout.current.is_hard and not workout.advice_only
    if not is_ours or workout.current != workout.original:
        return False
    for item in workout.change_items.select_related("change__entry__stored"):
        change = item.change
        is_level = read(change.entry, OWNER).outcome.get("trigger") == "level"
        if (item.pending and change != ours) or (is_level and change.vetoed_at):
            return False
    return True


def _against_level(workout: Workout, new: Prescription, levels: Levels) -> str:
    old, level = workout.current, level_in(levels[new.sport], new.kind)
    return (
        f"{day_name(workout.date)}: {old.name} has a difficulty of {difficulty(old):g} and "
        f"{new.name} of {difficulty(new):g}. Your level is {level:.1f}."
    )
