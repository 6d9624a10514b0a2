"""The note on an activity: what a knowledgeable friend would say, in two to four sentences."""

import datetime as dt
from dataclasses import dataclass

from agentlog.content import Sentence, public
from agents.debrief.rules.context import Context, Record
from agents.debrief.rules.review import AS_PLANNED, Review
from agents.memory import memory_source
from agents.phrases import counted, day_name, hours_or_days
from agents.readiness import wording
from agents.readiness.rules.signals.base import Level
from athletes import units
from training.dates import lateness
from training.library import swims
from training.metrics.workouts import KINDS, Prescription, length
from training.sports import get_sport

ACTIVITIES = ("activities",)
INSIGHTS = {
    "new_ftp": "Your best {ftp_effort}, which puts your estimated FTP at {new_ftp}.",
    "too_hard": "It came out harder than intended, at a load of {load} against a planned {wanted}.",
    "record": "Your best {record_span} was {record}, an all-time record.",
    "beat_best": "Your intervals averaged {held}, up from {best} on {best_day}.",
    "cut_short": "A shorter session still counts.",
    "faded": "You hit {hits} of {intervals} intervals before the effort began to fade.",
    "missed": "You hit {hits} of {intervals} intervals, so the targets were a stretch this time.",
    "nailed": "You hit {all_intervals}, averaging {held}.",
    "ran_long": "You went well past the plan, for a load of {load} against a planned {wanted}.",
    "drifted": "Your heart had to work harder late on, with decoupling of {decoupling}.",
    "too_easy": "It was gentler than intended, at a load of {load} against a planned {wanted}.",
    "steady": "Decoupling was only {decoupling}, so your engine held up to the end.",
    "swam": "You swam {swum}, against a planned {to_swim}.",
    "near_plan": "That is close enough to do the same job.",
    "not_done": "The intervals of your {not_done} were not done in it.",
    "raced": "It brought a load of {load}.",
    "too_short": "It was too short to say much about.",
    "as_planned": "It was just what the day asked for.",
    "unplanned": "It adds a load of {load}.",
}
# These are read from the heart, so only readers who may see biometrics get them.
FROM_THE_HEART = ("drifted", "steady")
ADJUSTMENTS = {
    "new_ftp": "If that effort was near your limit, your FTP is worth updating.",
    "too_hard": "Next time, hold back from the start, and keep something for the days ahead.",
    "cut_short": "Do not try to make up the rest.",
    "faded": "Next time, start at the bottom of the range and build from there.",
    "missed": "Next time, aim for the bottom of the range, and check that your threshold is right.",
    "ran_long": "Keep the next one to its length.",
    "drifted": "Next time, start a little easier, and eat and drink earlier.",
}
HABITS = {
    "faded": "Your later intervals tend to fade.",
    "cut_short": "Your workouts tend to end up shorter than planned.",
    "too_hard": "Your easy days tend to come out harder than planned.",
    "drifted": "Your heart rate tends to drift up late in long, steady rides.",
}
STRUGGLES = ("faded", "missed", "cut_short", "drifted", "too_easy")


@dataclass(frozen=True)
class Note:
    context: Context
    review: Review
    units: str

    @property
    def noun(self) -> str:
        return get_sport(self.context.performed.sport).noun

    def sentences(self) -> tuple[Sentence, ...]:
        parts = (self._opening(), self.insight(), self._perspective(), self._closing())
        return tuple(filter(None, parts))

    def insight(self) -> Sentence:
        key = self.review.insight
        sources = (*ACTIVITIES, *self._best_from()) if key == "beat_best" else ACTIVITIES
        return Sentence(self._template().format(**self._figures()), key in FROM_THE_HEART, sources)

    def adjustment(self) -> Sentence:
        key = self.review.insight
        if self.context.is_unwell:
            # Untagged, so that it stays the athlete's alone and no model words it away.
            return Sentence("You have reported illness or pain, so getting well comes first.")
        if ahead := self.context.too_soon:
            soon = f"{ahead.workout} on {day_name(ahead.date)} would come too soon"
            return public(f"{self._allow()}: {soon}.")
        if key in ADJUSTMENTS:
            return Sentence(ADJUSTMENTS[key], key in FROM_THE_HEART, ACTIVITIES)
        return public("Nothing needs adjusting.")

    def effort(self, value: float) -> str:
        """From watts, or metres a second."""
        is_pace = get_sport(self.context.performed.sport).effort == "pace"
        return units.pace(1000 / value, self.units) if is_pace else f"{value:.0f} W"

    def _template(self) -> str:
        key, performed, planned = self.review.insight, self.context.performed, self.context.planned
        if key in ("unplanned", "raced") and (
            performed.load is None or performed.load_source == "estimated"
        ):
            state = "unknown" if performed.load is None else "a guess"
            return f"Its load is {state}, but a word on how hard it felt would settle that."
        if key == "too_hard" and planned and (performed.load or 0) < planned.load + 1:
            return "It was harder while it lasted than the plan intended."
        if key == "steady" and (performed.decoupling or 0) < 0:
            return "Your heart rate did not drift, so your engine held up to the end."
        return INSIGHTS[key]

    def _best_from(self) -> tuple[str, ...]:
        assert self.context.planned
        return (memory_source(f"best:{self.context.planned.template}"),)

    def _opening(self) -> Sentence:
        performed, planned = self.context.performed, self.context.planned
        minutes, kind = performed.minutes, self.review.stimulus
        if performed.is_race:
            return public(f"Race done{f', in {length(minutes)}' if minutes else ''}.")
        if planned and (late := self.context.days_late):
            day = performed.date - dt.timedelta(late)
            return public(f"That is {day:%A}’s {planned} done, {lateness(late)}.")
        if self.context.not_done:
            planned = None
        if planned and minutes and not _is_as_long(planned, minutes, performed.metres):
            return public(f"You did {length(minutes)}, where the plan had {planned}.")
        if planned:
            return public(f"That is your planned {planned} done.")
        what = f"{length(minutes)} {self.noun}" if minutes else self.noun
        effect = f" worked out as {KINDS[kind].label} training" if kind else " is logged"
        return public(f"Your {what}{effect}.")

    def _perspective(self) -> Sentence | None:
        context, key = self.context, self.review.insight
        if key in STRUGGLES and (hrv := context.hrv) and hrv.level >= Level.BORDERLINE:
            seen = wording.fact(hrv, self.units)
            text = f"HRV was {seen.value} that morning, against your usual {seen.baseline}"
            return Sentence(f"{text}, so read little into it.", **wording.tags([hrv]))
        if key in context.habits:
            text = f"It fits a pattern: y{HABITS[key][1:]}"
            return Sentence(text, key in FROM_THE_HEART, (memory_source(f"habit:{key}"),))
        if context.best and key == "nailed":
            best = f"{self.effort(context.best.value)} on {day_name(context.best.date)}"
            text = f"Your previous best for these intervals was {best}."
            return Sentence(text, False, self._best_from())
        return self._progress()

    def _progress(self) -> Sentence | None:
        now, then, aim = self.context.fitness, self.context.fitness_month_ago, self.context.aim
        # Under every commute, the same two figures would be noise.
        is_key = self.context.planned and self.context.planned.is_key
        if aim and aim.target_ftp and self.context.ftp:
            progress = f"FTP is {self.context.ftp:.0f} W against a target of {aim.target_ftp:.0f} W"
        elif aim and aim.target_fitness and now is not None:
            progress = f"Fitness is {now:.0f} against a target of {aim.target_fitness:.0f}"
        elif is_key and now is not None and then is not None and abs(now - then) >= 2:
            way = "up" if now > then else "down"
            progress = f"Fitness is {now:.0f}, {way} from {then:.0f} four weeks earlier"
        else:
            return None
        goal = f", with {counted(aim.days_away, 'day')} to your goal" if aim else ""
        return public(f"{progress}{goal}.")

    def _closing(self) -> Sentence | None:
        context = self.context
        if context.is_unwell or context.too_soon or self.review.insight in ADJUSTMENTS:
            return self.adjustment()
        if context.recovery_hours is None:
            return None
        ahead = context.next_up
        if ahead and ahead.date == context.performed.date:
            return public(f"The day’s {ahead.workout} is still to come.")
        then = f" Next is {ahead.workout} on {day_name(ahead.date)}." if ahead else ""
        return public(f"{self._allow()}.{then}")

    def _allow(self) -> str:
        time = hours_or_days(self.context.recovery_hours or 0)
        return f"Allow about {time} before anything hard or long"

    def _figures(self) -> dict[str, object]:
        context, review, performed = self.context, self.review, self.context.performed
        count, record = len(review.intervals), next(iter(context.records), None)
        session = context.planned and context.planned.session
        by_the_hour = round(performed.best_hour or 0) == review.new_ftp
        span, watts = (60, performed.best_hour) if by_the_hour else (20, performed.best_20_minutes)
        return {
            "load": f"{performed.load or 0:.0f}",
            "wanted": context.planned and f"{context.planned.load:.0f}",
            "decoupling": f"{performed.decoupling or 0:.1f}%".replace("-", "−"),
            "not_done": context.not_done,
            "swum": swims.distance(performed.metres or 0),
            "to_swim": session and swims.distance(session.metres),
            "hits": review.hits,
            "intervals": count,
            "all_intervals": {1: "your interval", 2: "both intervals"}.get(
                count, f"all {count} intervals"
            ),
            "held": review.held and self.effort(review.held),
            "best": context.best and self.effort(context.best.value),
            "best_day": context.best and day_name(context.best.date),
            "record": record and self.effort(record.value),
            "record_span": record and span_of(record),
            "ftp_effort": f"{span} min was {watts or 0:.0f} W",
            "new_ftp": f"{review.new_ftp} W",
        }


def _is_as_long(planned: Prescription, minutes: int, metres: float | None) -> bool:
    share = planned.share_done(minutes, metres) if planned.minutes else 0
    return round(abs(share - 1), 6) <= AS_PLANNED


def span_of(record: Record) -> str:
    return f"{record.seconds // 60} min"
