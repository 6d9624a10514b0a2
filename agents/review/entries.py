"""What the log says about a week's review."""

from agentlog.content import Content, Fact, quoting, suppressed
from agents.phrases import counted, day_name, signed
from agents.review.inputs.changes import Changed
from agents.review.reviews import ACTIVITIES, Review, drawing_on
from agents.review.rules.week import Totals, Week
from agents.review.rules.wording import hours

GATES = {
    "time_off": "it was all time off",
    "silence": "no training is coming in",
    "nothing_to_review": "there is no plan and no training",
}


def review(found: Review) -> Content:
    week, name = found.week, f"week from {day_name(found.week.monday)}"
    averages = [
        Fact(
            each.label,
            each.shown,
            each.usual_shown,
            f"The mean of {counted(each.readings, 'reading')}.",
            biometric=True,
            sources=(each.source,),
        )
        for each in found.averages
    ]
    return Content(
        quoting(ACTIVITIES, f"The {name}: {found.headline[0].lower()}{found.headline[1:]}."),
        f"Reviewed the {name}.",
        seen=(*_training(found), *map(_change, found.changes), *averages),
        reasoning=tuple(found.sentences),
        outcome={
            "start": week.monday.isoformat(),
            # So that the entry goes when they are deleted with their service's data.
            "activities": sorted(pk for each in week.done for pk in each.session.ids),
        },
    )


def not_sent(week: Week, gate: str) -> Content:
    summary = f"No review was sent of the week from {day_name(week.monday)}, because {GATES[gate]}."
    return suppressed(gate, summary, start=week.monday.isoformat())


def _training(found: Review) -> list[Fact]:
    week, fitness = found.week, found.fitness
    figures = {
        "Planned": _totals(week.planned_totals),
        "Done": _totals(week.done_totals),
        "Workouts done": f"{len(week.that_are('done'))} of {len(week.expected)}",
    }
    if fitness:
        figures["Fitness"] = f"{fitness.before:.0f} → {fitness.after:.0f}"
        figures["Form"] = signed(fitness.form)
    return [Fact(*figure, biometric=False, sources=(ACTIVITIES,)) for figure in figures.items()]


def _totals(totals: Totals) -> str:
    load = f"load {totals.load:.0f}"
    return f"{hours(totals.minutes)}, {load}" if totals.minutes else load.capitalize()


def _change(change: Changed) -> Fact:
    why = drawing_on(change.reasons, " ".join(each.text for each in change.reasons))
    label, lines = day_name(change.day), "; ".join(change.lines)
    return Fact(label, lines, note=why.text, biometric=why.biometric, sources=why.sources)
