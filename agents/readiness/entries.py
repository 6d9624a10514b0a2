"""What the log says about a morning call or an evening audit."""

from dataclasses import replace

from agentlog.content import Content, Fact, Sentence, public
from agents.phrases import counted, day_name, listed, signed
from agents.readiness import decline_wording, wording
from agents.readiness.assessment import Assessment
from agents.readiness.headlines import Headline
from agents.readiness.rules import receipts
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.signals import workload
from agents.readiness.rules.signals.base import Level
from training.metrics.workouts import Prescription
from training.models import Workout
from training.phases import PHASE_NAMES

TRIGGERS = {
    "schedule": "Started on schedule",
    "command": "Started by the operator",
    "check_in": "Started by your check-in",
    "import": "Started by your import",
    "sync": "Started by new data from a connected service",
    "activity": "Started by a change to your activities",
    "plan_edit": "Started by a change to your plan",
    "settings": "Started by a change to your settings",
    "shadow": "Ran beside the day’s call",
    "window": "Started when the re-check window opened",
    "consent": "Started by a change to your consent",
    "erasure": "Started by the deletion of a service’s data",
}
NOTABLE_DRIFT = 5
STARTING_POINTS = {
    "own_figure": "the starting fitness that you gave",
    "weekly_hours": "your stated weekly hours",
    "assumed": "the fitness that your plan assumed",
    "estimated": "an estimate from your first weeks",
}


def morning(
    receipt: Receipt, workouts: list[Assessment], headline: Headline, units: str, trigger: str
) -> Content:
    decision, plain = receipt.decision, headline.guidance
    if decision.caps:
        text = f"{wording.briefly(decision.tipped, receipt, units)} {plain}"
        if headline.word == decision.verdict:
            plain = "Soigneur advises less than usual today."
    else:
        text = (
            f"{plain[:-1]} {_fitness_and_phase(receipt)}." if _form_is_settled(receipt) else plain
        )
    summary = Sentence(f"{headline.word}. {text}", **wording.tags(decision.tipped))
    content = _content(summary, f"{headline.word}. {plain}", receipt, workouts, units, trigger)
    return replace(content, outcome={**content.outcome, "headline": headline.word})


def audit(
    receipt: Receipt,
    workouts: list[Assessment],
    proposed: dict[int, Prescription],
    units: str,
    trigger: str,
) -> Content:
    """`proposed` has, by workout id, what an open proposal would make of it."""
    decision = receipt.decision
    to_do = [each for each in workouts if each.workout.original.minutes and not each.done]
    changes = [(w.current, proposed[w.pk]) for e in workouts if (w := e.workout).pk in proposed]
    is_off = not any(each.allowed.minutes for each in to_do)
    if over := [each for each in to_do if each.cap and (each.differs or is_off)]:
        less = "lighter" if any(each.allowed.is_hard for each in over) else "easy"
        plain = f"Tomorrow needs to be {'a rest day' if decision.verdict == 'REST' else less}."
    elif any(each.cap for each in to_do):
        eased = [str(each.allowed) for each in to_do if each.allowed.minutes]
        plain = f"Tomorrow stays eased, at {listed(eased)}."
    elif changes:
        swaps = listed([f"{new} in place of {old}" for old, new in changes])
        plain = f"For tomorrow, Soigneur has proposed {swaps}."
    elif to_do:
        plain = f"Tomorrow’s {_to_approve([each.workout for each in to_do])} approved as planned."
    elif any(each.done for each in workouts):
        plain = "You have already done tomorrow’s workout."
    elif workouts:
        plain = "Tomorrow is a rest day, as planned."
    else:
        plain = "Nothing is planned for tomorrow."

    if decision.tipped:
        text = f"{wording.briefly(decision.tipped, receipt, units)} {plain}"
    elif _form_is_settled(receipt):
        text = f"Form is {_form_figure(receipt)}. {plain}"
    elif receipt.snapshot.fitness_state:
        text = f"Your history is too short to judge fatigue. {plain}"
    else:
        text = plain
    summary = Sentence(text, **wording.tags(decision.tipped))
    return _content(summary, plain, receipt, workouts, units, trigger)


def _to_approve(workouts: list[Workout]) -> str:
    if len(workouts) == 1:
        return f"{workouts[0].original} is"
    if all(each.kind == "race" for each in workouts):
        return "race is"
    return listed([f"{each.noun} ({each.original})" for each in workouts]) + " are"


def planned_outcome(workouts: list[Assessment]) -> list[dict[str, object]]:
    return [{"id": each.workout.pk, **each.workout.original.as_json()} for each in workouts]


def _content(
    summary: Sentence,
    without_values: str,
    receipt: Receipt,
    workouts: list[Assessment],
    units: str,
    trigger: str,
) -> Content:
    decision = receipt.decision
    planned = [wording.workout_fact(w.workout, w.workout.original, "Planned") for w in workouts]
    return Content(
        summary,
        without_values,
        seen=(
            *(planned or [Fact("Planned", "Nothing", biometric=False)]),
            *(wording.fact(seen, units) for seen in decision.signals),
            *map(wording.outage_fact, receipt.snapshot.outages),
        ),
        steps=_steps(receipt, workouts, trigger),
        reasoning=_reasoning(receipt, workouts, units),
        outcome={
            "verdict": decision.verdict,
            "confidence": decision.confidence.level,
            "trigger": trigger,
            "workouts": planned_outcome(workouts),
        },
        receipt=receipts.to_json(receipt),
    )


def _form_figure(receipt: Receipt) -> str:
    assert receipt.snapshot.fitness_state
    return workload.form_figure(receipt.snapshot.fitness_state, receipt.policy)


def _form_is_settled(receipt: Receipt) -> bool:
    state = receipt.snapshot.fitness_state
    return state is not None and not workload.is_unsettled(state, receipt.policy)


def _fitness_and_phase(receipt: Receipt) -> str:
    assert receipt.snapshot.fitness_state
    plan, fitness = receipt.snapshot.plan, receipt.snapshot.fitness_state.fitness
    phase = f"{PHASE_NAMES[plan.phase]}, " if plan else ""
    return f"({phase}form {_form_figure(receipt)}, fitness {fitness:.0f})"


def _steps(receipt: Receipt, workouts: list[Assessment], trigger: str) -> tuple[str, ...]:
    state, signals = receipt.snapshot.fitness_state, receipt.decision.signals
    history = "Found no recent training history"
    if state:
        days = counted(state.days_of_history, "day")
        history = f"Read {days} of training, starting from {STARTING_POINTS[state.basis]}"
    known = sum(seen.value is not None for seen in signals)
    limited = sum(each.cap is not None for each in workouts)
    return (
        TRIGGERS.get(trigger, "Started by new data"),
        history,
        f"Weighed {len(signals)} signals, {known} of them with a value: {receipt.decision.verdict}",
        f"Checked {counted(len(workouts), 'workout')} on {day_name(receipt.snapshot.day)}: "
        + (f"{limited} over the limit" if limited else "nothing to limit"),
    )


def _reasoning(receipt: Receipt, workouts: list[Assessment], units: str) -> tuple[Sentence, ...]:
    decision = receipt.decision
    sentences = [wording.reason(seen, receipt, units) for seen in decision.tipped]
    sentences += decline_wording.reasoning(receipt)
    sentences += _about_form(receipt, workouts) + _about_drift(receipt)
    sentences += [
        Sentence(
            f"{wording.reason(seen, receipt, units).text} That alone changes nothing.",
            **wording.tags([seen]),
        )
        for seen in decision.signals
        if seen.level == Level.BORDERLINE and not decision.caps
    ]
    sentences += [
        Sentence(f"{wording.reason(seen, receipt, units).text} {seen.note}", **wording.tags([seen]))
        for seen in decision.signals
        if seen.doubt == "glitch" or (seen.since and not seen.level)
    ]
    closing = [*decision.advice, decision.cue]
    closing.append(f"Confidence is {decision.confidence.level}. {decision.confidence.reason}")
    absent = {outage.source for outage in receipt.snapshot.outages}
    sources = tuple(sorted(absent.union(wording.tags(decision.signals)["sources"])))
    return (*sentences, *(Sentence(text, True, sources) for text in closing if text))


def _about_drift(receipt: Receipt) -> list[Sentence]:
    state, plan = receipt.snapshot.fitness_state, receipt.snapshot.plan
    if state is None or plan is None or not _form_is_settled(receipt):
        return []
    drift = round(state.form) - round(plan.projected_form)
    if abs(drift) < NOTABLE_DRIFT:
        return [public("Your form is about where your plan expected it to be.")]
    way, expected = "fresher" if drift > 0 else "more tired", signed(plan.projected_form)
    return [public(f"You are {way} than your plan expected, which was a form of {expected}.")]


def _about_form(receipt: Receipt, workouts: list[Assessment]) -> list[Sentence]:
    state, threshold = receipt.snapshot.fitness_state, receipt.policy.form_threshold
    if state is None:
        return []
    if not _form_is_settled(receipt):
        days = counted(state.days_of_history, "day")
        return [
            public(f"With {days} of history, form is a guess. Weekly hours in Settings would help.")
        ]
    # With decimals, or rounding would make the subtraction look wrong.
    parts = f"fitness {state.fitness:.1f} less fatigue {state.fatigue:.1f}"
    figures = f"Form is {_form_figure(receipt)} ({parts})"
    if state.form >= threshold:
        return [public(f"{figures}, which is not below your cut-off of {signed(threshold)}.")]

    days = counted(workload.streak(state, below=threshold), "day")
    sentences = [public(f"{figures}: below your cut-off of {signed(threshold)} for {days} now.")]
    if workouts and not any(each.cap for each in workouts):
        sentences.append(public("What is planned is easy enough to stand."))
    return sentences
