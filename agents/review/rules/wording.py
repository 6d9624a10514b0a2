"""A week in a coach's words. A sentence is blank where there is nothing to say."""

import datetime as dt
from collections.abc import Iterable, Sequence

from agents.phrases import counted, listed, signed
from agents.readiness.rules.signals import SIGNALS
from agents.review.rules.recovery import Average
from agents.review.rules.week import Edit, Fitness, Planned, Totals, Week
from training.dates import DAY, stretches
from training.metrics.workouts import Prescription

# The share of the planned load within which a week went to plan.
CLOSE = 0.15
# The form below which training has left fatigue worth naming.
TIRED = -5
MOST_CLAUSES = 3
# By the trigger that a change's entry gives.
BECAUSE = {
    "rest": "because you needed the rest",
    "low_readiness": "because you were not ready for more",
    "priority_week": "because you were not ready for more",
    "dip": "because your recovery had dipped",
    "fatigue": "to let fatigue clear",
    "deep_fatigue": "to let fatigue clear",
    "efficiency": "because steady rides were costing you more than usual",
    "comeback": "to bring you back gradually",
    "recovery": "to let you recover from a big effort",
    "harder": "to let you recover from a big effort",
    "unplanned": "to allow for training that was not in the plan",
    "missed": "to keep a key session in the week",
    "selection": "to suit the day better",
    "estimate": "to bring your thresholds up to date",
    "conflict": "to fit your calendar",
    "move": "to fit round a workout that you moved",
    "plan_check": "after a check of the plan",
    "time_off": "to fit the time that you had",
}


def headline(week: Week) -> str:
    if any(each.is_race for each in week.done):
        return "A race week"
    if week.is_all_time_off:
        return "Time off"
    if week.is_unsynced:
        return "Waiting for your training to sync"
    if week.is_in_progress:
        return "The week so far"
    if not (week.trained or week.that_are("done")):
        return "A quiet week"
    if not week.expected:
        return "Training outside the plan" if week.workouts_rested else "Training without a plan"

    # On Sunday evening, the day's workout may still be on its way.
    due = [each for each in week.expected if each.state != "open"]
    wanted = sum(each.workout.load for each in due)
    # A workout done across the week's edge counts for the week that asked for it.
    sessions = [each.session for each in week.done if not each.planned_for]
    sessions += [each.session for each in week.that_are("done") if each.session]
    is_known = all(each.load is not None for each in sessions)
    load = sum(each.load or 0 for each in sessions)
    if load > (1 + CLOSE) * wanted:
        return "More than planned"
    if is_known and load < (1 - CLOSE) * wanted:
        return "Lighter than planned"
    if week.load_eased > CLOSE * (wanted + week.load_eased):
        return "An easier week, as advised"
    if any(each.state != "done" for each in due):
        return "Close to the plan" if is_known else "Part of the plan done"
    return "On plan so far" if week.that_are("open") else "Every workout done"


def illness(days: Sequence[dt.date], lasts: bool) -> str:
    if not days:
        return ""
    if lasts:
        return "You are ill, so getting well comes before anything that is planned."
    return f"You were ill {_on(days)}, so there is nothing to make up."


def training(week: Week) -> str:
    done, expected = len(week.that_are("done")), len(week.expected)
    amount, so_far = _amount(week.done_totals), " so far" if week.is_in_progress else ""
    off = "all week" if week.is_all_time_off else _on(week.days_off)
    if week.is_unsynced:
        known = f"only {amount} has come in" if amount else "there is nothing to count yet"
        return f"You said that your training is not syncing, so {known}."
    if not (week.trained or done):
        if week.days_off:
            return f"You have time off {off}." if so_far else f"You had time off {off}."
        if not expected:
            plan = (
                "The week was given over to rest" if week.workouts_rested else "Nothing was planned"
            )
            return f"{plan}, and no training has come in{so_far}."
        planned = counted(expected, "workout")
        return f"The plan has {planned} for this week, and no training has come in{so_far}."

    lead, is_open = f"With time off {off}, you" if week.days_off else "You", week.that_are("open")
    if not expected:
        lead = lead if week.days_off or week.workouts_rested else "With nothing planned, you"
        times = {1: "once", 2: "twice"}.get(len(week.trained), f"{len(week.trained)} times")
        verb = "have trained" if so_far else "trained"
        return f"{lead} {verb} {times}{f', {amount} in all' if amount else ''}."

    against = ""
    if week.done_totals.minutes and len(week.planned) == expected:
        planned = hours(week.planned_totals.minutes)
        against = " as planned" if planned == amount else f" against {planned} planned"
    if not done:
        verb = "have trained" if is_open else "trained"
        return f"{lead} {verb} outside the plan{f', for {amount}' if amount else ''}."
    share = f"{done} of your {expected} workouts"
    if done == expected:
        share = {1: "the one workout", 2: "both workouts"}.get(done, f"all {done} workouts")
    if week.workouts_rested:
        share += " that stayed in the plan"
    verb = "have done" if is_open else "did"
    return f"{lead} {verb} {share}{f', and trained for {amount}{against}' if amount else ''}."


def departures(week: Week, *, was_ill: bool) -> str:
    """Where it left the plan, the weightiest first. Nobody who was ill needs a list of gaps."""
    raced = [each.session.date for each in week.done if each.is_race]
    moved = [e for e in week.that_are("done") if e.session and e.session.date != e.day]
    carried = [e for e in week.done if e.planned_for and e.planned_for < week.monday]
    early = [e for e in week.done if e.planned_for and e.planned_for > week.sunday]
    is_excused = was_ill or week.is_unsynced or not week.trained
    missing, skipped = ([] if is_excused else week.that_are(s) for s in ("missing", "skipped"))
    last = [] if week.is_in_progress or is_excused else week.that_are("open")
    replaced = [each for each in week.that_are("replaced") if each.day not in raced]
    unsure = week.that_are("unsure")
    extras = [each.session.date for each in week.extras] if week.expected else []

    clauses = [
        raced and f"you raced {_on(raced)}",
        last and f"nothing has come in yet for {_named(last)}",
        unsure and f"only you can say whether you did {_named(unsure)}",
        moved and _moved(week, moved),
        missing and f"nothing came in for {_named(missing)}",
        skipped and f"you let {_named(skipped)} go",
        replaced and f"other training took the place of {_named(replaced)}",
        carried and f"you caught up on the week before {_on(e.session.date for e in carried)}",
        early and f"you got ahead on the week after {_on(e.session.date for e in early)}",
        extras and f"you added training of your own {_on(extras)}",
    ]
    return _sentence([each for each in clauses if isinstance(each, str)][:MOST_CLAUSES])


def changes(
    edits: Sequence[Edit], triggers: Sequence[str], rebuilds: Sequence[tuple[dt.date, str]]
) -> str:
    """Each rebuild comes with why it was made."""
    clauses = []
    if edits:
        days = f" {_on(each.day for each in edits)}" if len(edits) <= MOST_CLAUSES else ""
        what = _edited(edits[0]) if len(edits) == 1 else f"changed {len(edits)} workouts{days}"
        reasons = [BECAUSE[each] for each in triggers if each in BECAUSE]
        why = max(reasons, key=reasons.count, default="")
        clauses.append(
            f"Soigneur {what}{', partly' if len(set(reasons)) > 1 else ''} {why}".strip()
        )
    if rebuilds:
        day, why = rebuilds[-1]
        who = "it" if edits else "Soigneur"
        clauses.append(f"on {day:%A} {who} planned the weeks ahead {why}".strip())
    return _sentence(clauses)


def fitness(week: Week, state: Fitness | None) -> str:
    if state is None or week.is_unsynced or not week.trained:
        return ""
    before, after = round(state.before), round(state.after)
    if week.is_in_progress:
        return f"So far, fitness has gone from {before} to {after}." if after != before else ""
    moved = f"held at {after}"
    if after != before:
        moved = f"{'rose' if after > before else 'eased'} from {before} to {after}"
    if after < before and week.type in ("recovery", "taper", "race"):
        moved += ", as it should in a lighter week"
    # Never "fresh": form knows only the training, and the nights may say otherwise.
    fatigue = "little fatigue left from training"
    if round(state.form) < TIRED:
        fatigue = f"{'a lot of' if state.form < state.form_cut_off else 'some'} fatigue to shed"
    return f"Fitness {moved}, with {fatigue} (form {signed(state.form)})."


def recovery(averages: Sequence[Average]) -> str:
    known = [each for each in averages if each.usual is not None]
    moved = sorted((each for each in known if each.way), key=lambda each: not each.is_worse)
    clauses = [
        f"{SIGNALS[each.key].in_sentence} was {each.way} ({each.shown}, usually {each.usual_shown})"
        for each in moved[:MOST_CLAUSES]
    ]
    steady = [SIGNALS[each.key].in_sentence for each in known if not each.way]
    if steady and len(clauses) < MOST_CLAUSES:
        clauses.append(f"{listed(steady)} stayed around your usual")
    return _sentence(clauses)


def ahead(week: Week) -> str:
    workouts = week.expected
    if week.is_all_time_off:
        return "The week ahead is time off."
    goals = [f"“{name}” on {day:%A}" for day, name in week.goals]
    if not workouts:
        if goals:
            return f"The week ahead has {listed(goals)}, and no workouts are planned."
        return "Nothing is planned for the week ahead."
    by_load = sorted(workouts, key=lambda each: each.workout.load)
    biggest = {each.workout.kind: each for each in by_load if each.workout.is_key}
    keys = sorted([e for e in by_load if e in biggest.values()][-2:], key=lambda e: e.day)
    main = goals or [f"{_a(each.workout)} on {each.day:%A}" for each in keys]
    main += [f"time off {_on(week.days_off)}"] if week.days_off else []
    time = hours(sum(each.workout.minutes for each in workouts))
    size = f"{len(workouts)} workouts, {time} in all" if workouts[1:] else f"one workout of {time}"
    return f"The week ahead has {size}{f', with {listed(main)}' if main else ''}."


def hours(minutes: int) -> str:
    whole, rest = divmod(minutes, 60)
    if whole and rest:
        return f"{whole} h {rest} min"
    return f"{whole} h" if whole else f"{rest} min"


def _amount(totals: Totals) -> str:
    """A spreadsheet may give a load and no time."""
    if totals.minutes:
        return hours(totals.minutes)
    return f"a load of {totals.load:.0f}" if totals.load else ""


def _moved(week: Week, moved: Sequence[Planned]) -> str:
    first, *others = moved
    if others or not first.session:
        return f"{_named(moved)} moved to other days"
    day = first.session.date
    when = "the {:%A} before" if day < week.monday else "{:%A}"
    when = "the {:%A} after" if day > week.sunday else when
    return f"{_named(moved)} moved to {when.format(day)}"


def _edited(edit: Edit) -> str:
    old, new, name = edit.old, edit.new, f"{edit.day:%A}’s {_noun(edit.old)}"
    if old == new and edit.new_time is not None:
        return f"moved {name} to {edit.new_time:%H:%M}"
    if old.kind != new.kind:
        return f"changed {name} to {_a(new)}"
    if new.minutes < old.minutes:
        return f"shortened {name} to {hours(new.minutes)}"
    return f"changed {name}"


def _named(workouts: Sequence[Planned]) -> str:
    if len(workouts) == 1:
        return f"{workouts[0].day:%A}’s {_noun(workouts[0].workout)}"
    return f"the workouts {_on((each.day for each in workouts), 'of')}"


def _noun(workout: Prescription) -> str:
    label = workout.label if workout.kind == "vo2max" else workout.label.lower()
    odd = {"rest": "rest day", "sprint": "sprint session"}
    is_whole = workout.kind in ("long", "test", "race")
    return odd.get(workout.kind, label if is_whole else f"{label} session")


def _a(workout: Prescription) -> str:
    noun = _noun(workout)
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _on(days: Iterable[dt.date], preposition: str = "on") -> str:
    days = sorted(set(days))
    if len(days) > 2 and len(stretches(days, DAY)) == 1:
        return f"from {days[0]:%A} to {days[-1]:%A}"
    return f"{preposition} {listed([f'{day:%A}' for day in days])}"


def _sentence(clauses: Sequence[str]) -> str:
    if not clauses:
        return ""
    text = ", and ".join(filter(None, [", ".join(clauses[:-1]), clauses[-1]]))
    return f"{text[0].upper()}{text[1:]}."
