"""The daily check-in."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any, Literal

from agentlog.content import Content, Origin, Sentence, statement
from agentlog.kinds import Kind
from athletes.consent import has_consent
from athletes.jobs import JobKind
from athletes.models import Athlete, Purpose
from athletes.transactions import atomic_for
from training import wellness
from training.metrics.symptoms import CHECK_IN, RED_FLAGS, SYMPTOMS, added_to, reported_in

PAIN_WORDS = {"none": "no pain", "niggle": "a niggle", "acute": "sharp pain or an injury"}


@dataclass(frozen=True)
class CheckIn:
    sleep_hours: float | None = None
    soreness: int | None = None
    fatigue: int | None = None
    pain: Literal["none", "niggle", "acute"] = "none"
    sick: bool = False
    fever: bool = False
    red_flags: tuple[str, ...] = ()
    new_device: bool = False
    period_start: bool = False


def check_in(
    athlete: Athlete, answers: CheckIn, origin: Origin, *, unticked: Collection[str] = ()
) -> list[str]:
    """Add to today's answers. Returns the symptoms of today that these left out, which still count.

    `unticked` names the boxes, other than symptoms, that the athlete saw ticked and cleared.
    """
    with atomic_for(athlete, origin) as tx:
        if not has_consent(athlete, Purpose.BIOMETRICS):
            raise wellness.NoConsent
        todays = {day.source: day.values for day in athlete.wellness.filter(date=tx.today)}
        given = _values(answers)
        kept = [
            symptom
            for symptom in SYMPTOMS
            if any(symptom in reported_in(values) for values in todays.values())
            and symptom not in reported_in(given)
        ]
        earlier = todays.pop(CHECK_IN, {})
        if answers.sick:
            illness = wellness.current_symptoms(athlete, tx.today).illness
            # Carried from day to day, so that the latest check-in tells the whole story.
            given["ill_since"] = (illness.since if illness else tx.today).isoformat()
        values = added_to({n: v for n, v in earlier.items() if n not in unticked}, given)
        # The files' reports that this check-in bears out, and so speaks for.
        values["answers"] = [
            f"{source}:{field}"
            for source, report in sorted(todays.items())
            for field in ("sick", "injured")
            if report.get(field) and values[field]
        ]
        athlete.wellness.update_or_create(
            date=tx.today, source=CHECK_IN, defaults={"values": values}
        )
        summary = Sentence(describe(answers), biometric=True, sources=(CHECK_IN,))
        text = f"Reported earlier today, and still counted: {', '.join(SYMPTOMS[k] for k in kept)}."
        reasons = (Sentence(text, True, (CHECK_IN, *sorted(todays))),) if kept else ()
        entry = tx.log(Kind.CHECK_IN, Content(summary, "Checked in.", reasoning=reasons))
        tx.queue(JobKind.INPUTS_CHANGED, entry)
        return kept


def take_back(athlete: Athlete, earlier: dict[str, Any] | None, origin: Origin) -> None:
    """Put today's check-in back to these stored values, or to none."""
    with atomic_for(athlete, origin) as tx:
        todays = athlete.wellness.filter(date=tx.today, source=CHECK_IN)
        if earlier:
            todays.update(values=earlier)
        else:
            todays.delete()
        entry = tx.log(Kind.CHECK_IN, statement("Took back the latest check-in."))
        tx.queue(JobKind.INPUTS_CHANGED, entry)


def bring_back_from_tomorrow(athlete: Athlete, origin: Origin) -> None:
    """After a move west, the latest check-in can be dated tomorrow. It is still the latest."""
    ahead = athlete.wellness.filter(source=CHECK_IN, date__gt=athlete.day_at(origin.now))
    if not ahead.exists():
        return
    with atomic_for(athlete, origin) as tx:
        if ahead.exists():
            rows = athlete.wellness.filter(source=CHECK_IN, date__gte=tx.today).order_by("date")
            values = reduce(added_to, [row.values for row in rows])
            ahead.delete()
            athlete.wellness.update_or_create(
                date=tx.today, source=CHECK_IN, defaults={"values": values}
            )
            summary = "Your latest check-in now counts for today, in your new time zone."
            tx.log(Kind.CHECK_IN, statement(summary))


def answers_from(values: Mapping[str, Any]) -> CheckIn:
    return CheckIn(
        sleep_hours=values.get("sleep_hours"),
        soreness=values.get("soreness"),
        fatigue=values.get("fatigue"),
        pain="acute" if values["injured"] else "niggle" if values["niggle"] else "none",
        sick=values["sick"],
        fever=values.get("fever", False),
        red_flags=tuple(values.get("red_flags", ())),
        new_device=values.get("new_device", False),
        period_start=values.get("period_start", False),
    )


def _values(answers: CheckIn) -> dict[str, Any]:
    values: dict[str, Any] = {
        "sleep_hours": answers.sleep_hours,
        "soreness": answers.soreness,
        "fatigue": answers.fatigue,
        "injured": answers.pain == "acute",
        "niggle": answers.pain == "niggle",
        "sick": answers.sick,
        # Stored only when ticked.
        "new_device": answers.new_device or None,
        "period_start": answers.period_start or None,
    }
    if answers.sick:
        values |= {"fever": answers.fever, "red_flags": list(answers.red_flags)}
    return {name: value for name, value in values.items() if value is not None}


def describe(answers: CheckIn) -> str:
    parts = []
    if answers.sleep_hours is not None:
        end_of_scale = {4.0: " or less", 9.0: " or more"}.get(answers.sleep_hours, "")
        parts.append(f"slept {answers.sleep_hours:g} h{end_of_scale}")
    if answers.soreness:
        parts.append(f"soreness {answers.soreness} of 5")
    if answers.fatigue:
        parts.append(f"fatigue {answers.fatigue} of 5")
    parts.append(PAIN_WORDS[answers.pain])
    if answers.sick:
        parts.append("ill with fever or aches" if answers.fever else "ill without fever")
        parts += [RED_FLAGS[flag] for flag in answers.red_flags]
    else:
        parts.append("not ill")
    # A period is left unsaid: these words go in the log, which a coach may read.
    if answers.new_device:
        parts.append("first night with a new wearable")
    return f"You reported: {', '.join(parts)}."
