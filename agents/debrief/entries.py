"""What the log says about a debrief."""

from collections.abc import Iterator
from dataclasses import replace

from agentlog.content import Content, Fact, Sentence
from agents.debrief.notes import ACTIVITIES, Note, span_of
from agents.phrases import counted, day_name, hours_or_days, true_minus
from agents.readiness import wording
from training.bests import RECENT_DAYS
from training.metrics.workouts import KINDS

SENSORS = {"power": "power", "pace": "pace", "heart_rate": "heart rate"}


def content_of(note: Note, activity_id: int) -> Content:
    review, performed, hours = note.review, note.context.performed, note.context.recovery_hours
    findings = [
        review.stimulus and f"{KINDS[review.stimulus].label} training",
        review.effectiveness is not None and f"effectiveness {review.effectiveness:g} of 10",
        hours and f"about {hours_or_days(hours)} to recover",
    ]
    listed = ", ".join(each for each in findings if isinstance(each, str)) or "logged"
    summary = f"Your {note.noun} of {day_name(performed.date)}: {listed}."
    return Content(
        Sentence(summary, False, ACTIVITIES),
        "Debriefed an activity.",
        seen=(*_findings(note), *_the_activity(note), *_around_it(note)),
        steps=_steps(note),
        reasoning=tuple(replace(s, sources=s.sources or ACTIVITIES) for s in note.sentences()),
        outcome={
            "activity": activity_id,
            "effectiveness": review.effectiveness,
            "parts": review.parts,
            "intervals": [
                {"percent": None if each.held is None else round(each.held), "hit": each.hit}
                for each in review.intervals
            ],
            "stimulus": review.stimulus,
            "recovery_hours": hours,
        },
    )


def _findings(note: Note) -> Iterator[Fact]:
    review = note.review
    if review.effectiveness is not None:
        parts = ", ".join(f"{name} {score:g}" for name, score in review.parts.items())
        yield _fact("Effectiveness", f"{review.effectiveness:g} of 10", f"From {parts}.")
    if review.stimulus:
        yield _fact("Stimulus", f"{KINDS[review.stimulus].label} training")
    if hours := note.context.recovery_hours:
        yield _fact("Time to recover", hours_or_days(hours), "A rule of thumb.")
    yield _remark("Key insight", note.insight())
    yield _remark("To adjust", note.adjustment())


def _the_activity(note: Note) -> Iterator[Fact]:
    performed, planned, review = note.context.performed, note.context.planned, note.review
    yield _fact("Planned", str(planned) if planned else "Nothing")
    if planned:
        yield _fact("Planned load", f"{planned.load:.0f}")
    for label, template, value, is_biometric in (
        ("Duration", "{} min", performed.minutes, False),
        ("Load", "{:.0f}", performed.load, False),
        ("Normalised power", "{:.0f} W", performed.normalized_power, False),
        ("Intensity", "{:.2f}", performed.intensity, False),
        ("Decoupling", "{:.1f}%", performed.decoupling, True),
        ("rMSSD while training", "{:.0f} ms", performed.rmssd, True),
    ):
        if value is not None:
            shown = true_minus(template.format(value))
            yield Fact(label, shown, biometric=is_biometric, sources=ACTIVITIES)
    if review.zones:
        easy, moderate, hard = review.zones
        yield _fact("Time in zones", f"{easy:.0%} easy, {moderate:.0%} moderate, {hard:.0%} hard")
    if review.intervals:
        yield _fact("Intervals hit", f"{review.hits} of {len(review.intervals)}")
    if review.held:
        yield _fact("Intervals averaged", note.effort(review.held))
    for record in note.context.records:
        rank = "An all-time record." if record.all_time else f"Your best in {RECENT_DAYS} days."
        yield _fact(f"Best {span_of(record)}", note.effort(record.value), rank)


def _around_it(note: Note) -> Iterator[Fact]:
    context = note.context
    if context.hrv:
        yield wording.fact(context.hrv, note.units)
    if context.fitness is not None:
        yield _fact("Fitness", f"{context.fitness:.0f}")
    if context.fitness_month_ago is not None:
        yield _fact("Fitness four weeks earlier", f"{context.fitness_month_ago:.0f}")
    if context.aim:
        yield _fact("Time to your goal", counted(context.aim.days_away, "day"))
    if ahead := context.next_up:
        yield _fact("Next", f"{ahead.workout} on {day_name(ahead.date)}")


def _steps(note: Note) -> tuple[str, ...]:
    trace, planned = note.context.performed.trace, note.context.planned
    return (
        f"Read its {SENSORS[trace.sensor]}, second by second" if trace else "Read its totals",
        f"Compared it with the planned {planned}"
        if planned
        else "Found no workout that it answers",
        "Compared it with your records, your last four weeks and what Soigneur remembers",
    )


def _fact(label: str, value: str, note: str = "") -> Fact:
    return Fact(label, value, note=note, biometric=False, sources=ACTIVITIES)


def _remark(label: str, said: Sentence) -> Fact:
    return Fact(label, "", note=said.text, biometric=said.biometric, sources=said.sources)
