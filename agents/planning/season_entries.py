"""What the log says about a season, its phases and its weeks."""

import datetime as dt
from collections.abc import Mapping, Sequence
from itertools import groupby

from agentlog.content import Content, Fact, Sentence, statement
from agents.phrases import counted, day_name, listed, signed
from agents.planning.rules.season.inputs import PlanInputs
from agents.planning.rules.season.result import Season
from agents.planning.rules.weekday_wishes import described
from training.models import Goal, Workout
from training.phases import PHASE_NAMES
from training.preferences import WeekdayLimits

BECAUSE = {
    "manual": "on request",
    "settings": "because a goal or a setting changed",
    "memory": "because what you asked of your weekdays changed",
    "model": "because the training model changed",
    "extension": "because the plan was running out",
    "limits": "to keep within the safety limits",
    "recovery": "because a recovery week was added or taken back",
    "absence": "from where you are, because no training is coming in",
    "return": "from where you are, now that your training has come in",
}
PURPOSES = {
    "base": "Steady volume now is what the harder weeks will stand on.",
    "build": "The hard sessions now grow, to lift what you can sustain.",
    "peak": "The work is now at its sharpest, and the volume stops rising.",
    "taper": "Volume halves and intensity stays, so that fatigue goes and fitness does not.",
    "race_week": "Nothing is left to gain, so the aim is to arrive fresh.",
    "recovery": "A goal takes more than its load shows, so these days are easy.",
}
WEEK_NAMES = {
    "loading": "loading week",
    "block": "block week",
    "recovery": "recovery week",
    "taper": "taper week",
    "race": "race week",
    "own": "week of your own plan",
}


def regeneration(
    source: str,
    inputs: PlanInputs,
    season: Season,
    last_day: dt.date,
    changed: int,
    kept_to: Mapping[str, WeekdayLimits],
) -> Content:
    days = [day for day in season.days if day.date <= last_day]
    phases = [(phase, list(run)) for phase, run in groupby(days, key=lambda day: day.phase)]
    hours = sum(inputs.availability.weekly_minutes) / 60
    goals = [(f"{t.priority} goal", f"{t.name}, {day_name(t.date)}") for t in inputs.targets]
    seen = [
        (
            "Starting fitness",
            f"{inputs.fitness:.0f}, form {signed(inputs.fitness - inputs.fatigue)}",
        ),
        ("Time", f"{hours:.1f} hours a week"),
        ("Sports", listed(inputs.preferences.sports).capitalize()),
        ("Model", inputs.model.capitalize()),
        *goals,
        ("Days that you placed", str(len(inputs.fixed))),
        *(
            (PHASE_NAMES[phase], f"{counted(len(run), 'day')} from {day_name(run[0].date)}")
            for phase, run in phases
        ),
    ]
    peak = max(day.fitness for day in days)
    course = f"As planned, fitness reaches {peak:.0f} and form ends at {signed(days[-1].form)}."
    summary = (
        f"Planned to {day_name(last_day)} {BECAUSE[source]}: {counted(changed, 'workout')} changed."
    )
    return statement(
        " ".join([summary, *season.notes[:1]]),
        *season.notes,
        # Untagged, as in memory's own entries, so that only the athlete reads their words.
        *(Sentence(f"Kept to “{note}”: {described(asked)}.") for note, asked in kept_to.items()),
        *([course] if inputs.preferences.endurance_sports else []),
        "The past, today and whatever you placed yourself are as they were.",
        seen=tuple(Fact(label, value, biometric=False) for label, value in seen),
        outcome={
            "source": source,
            "model": inputs.model,
            "from": inputs.first_day.isoformat(),
            "to": last_day.isoformat(),
            "changed": changed,
            "notes": list(season.notes),
        },
    )


def transition(
    before: str | None, phase: str, week_type: str, goal: Goal | None, today: dt.date
) -> Content:
    move = (
        f"{PHASE_NAMES[before]} → {PHASE_NAMES[phase]}"
        if before
        else f"{PHASE_NAMES[phase]} begins"
    )
    is_lighter = week_type == "recovery" and phase != "recovery"
    reasons = ["It opens with a lighter week." if is_lighter else PURPOSES[phase]]
    if goal:
        reasons.append(f"“{goal.name}” is {counted((goal.date - today).days, 'day')} away.")
    outcome = {"from": before, "to": phase, "reason": " ".join(reasons)}
    return statement(f"{move}. {reasons[0]}", *reasons, outcome=outcome)


def purpose_of(week_type: str, phase: str | None) -> str:
    if phase is None:
        return "Soigneur adapts this plan, and adds nothing to it."
    if week_type == "recovery" and phase != "recovery":
        return "This week is lighter, so that the last few can sink in."
    return f"{PHASE_NAMES[phase]}. {PURPOSES[phase]}"


def week(
    monday: dt.date, week_type: str, phase: str | None, workouts: Sequence[Workout]
) -> Content:
    sessions = [workout for workout in workouts if workout.minutes]
    load = round(sum(workout.current.load for workout in sessions))
    hard = sum(workout.current.is_hard for workout in sessions)
    sports = sorted({workout.sport for workout in sessions if workout.sport})
    minutes = sum(workout.minutes for workout in sessions)
    parts = [f"load {load}", f"{minutes / 60:.1f} hours", counted(hard, "hard session")]
    summary = f"From {day_name(monday)}, a {WEEK_NAMES[week_type]}: {', '.join(parts)}."
    return statement(
        summary,
        purpose_of(week_type, phase),
        *([f"Sports: {listed(sports)}."] if sports else []),
        seen=tuple(
            Fact(f"{w.date:%A}", str(w.current), note=w.name, biometric=False) for w in workouts
        ),
        outcome={
            "start": monday.isoformat(),
            "type": week_type,
            "phase": phase,
            "load_target": load,
            "minutes": minutes,
            "hard_sessions": hard,
            "sports": sports,
        },
    )
