"""What the model knows before it looks anything up. It holds no text from outside."""

import calendar
import datetime as dt

from agentlog.models import AgentLogEntry
from agentlog.reading import read
from agents import memory
from agents.chat import lookups
from agents.chat.lookups import Found, quoted
from agents.llm import gates
from agents.models import Memory
from agents.phrases import counted, day_name
from agents.readiness.current import current_call, safety_advice
from athletes import switches
from athletes.models import Athlete, Mode
from training import plan
from training.dates import WEEK

MOST_GOALS, MOST_MEMORIES = 10, 60
# A symptom outranks a call that has yet to catch up with it.
HOLD_BACK = "advise no training today, whatever the plan says; the Today page says why"
MODES = {
    "preview": "asks first",
    "auto": "makes changes itself",
    "recommend": "only advises",
    "supervised": "waits for the athlete’s own coach to approve changes",
}


def describe(athlete: Athlete, today: dt.date) -> Found:
    found = Found()
    found.add(f"Today is {day_name(today)} {today.year}.")
    week = (today + dt.timedelta(n) for n in range(WEEK.days + 1))
    found.add("", "; ".join(f"{lookups.spoken(day, today)} is {day}" for day in week))
    if call := current_call(athlete, today):
        entry = AgentLogEntry.objects.get(pk=call.entry.id)
        summary = read(entry, gates.audience_for(athlete)).summary
        found.add(f"Today’s call is {call.entry.outcome.get('headline', call.decision.verdict)}.")
        found.add(summary)
        if summary != call.entry.summary:
            found.add(
                "", "its reasons are withheld from you; use read_log, and the page shows them"
            )
    if safety_advice(athlete, today):
        found.add("", HOLD_BACK)
    found.lines += lookups.workouts(athlete, today, today + WEEK, today, named=False).lines
    _add_goals(found, athlete, today)
    _add_settings(found, athlete)
    _add_memories(found, athlete)
    return found


def _add_goals(found: Found, athlete: Athlete, today: dt.date) -> None:
    for goal in athlete.goals.filter(date__gte=today).order_by("date")[:MOST_GOALS]:
        day, away = f"{day_name(goal.date)} {goal.date.year}", (goal.date - today).days
        line = f"Your {goal.priority} goal is in {counted(away, 'day')}, on {day}: "
        found.add(f"{line}{quoted(goal.name)}.", f"goal_id {goal.pk} {goal.event}".strip())
    for rule in athlete.restrictions.filter(last__gte=today)[:MOST_GOALS]:
        found.add(f"No {rule.sport} from {day_name(rule.first)} to {day_name(rule.last)}.")


def _add_settings(found: Found, athlete: Athlete) -> None:
    mode = Mode.RECOMMEND if switches.RECOMMEND_ONLY.is_on else athlete.mode
    found.add(
        f"Soigneur {MODES[mode]}. The morning call is at {athlete.morning_time:%H:%M}, "
        f"the audit is at {athlete.audit_time:%H:%M} and the form cut-off is "
        f"{athlete.form_threshold}."
    )
    for n, minutes in enumerate(plan.settings_of(athlete).weekly_minutes):
        found.add(f"Free time on {calendar.day_name[n]}: {minutes} min.")


def _add_memories(found: Found, athlete: Athlete) -> None:
    memories = memory.remembered(athlete)
    if not gates.may_see_activities(athlete):
        memories = memories.exclude(source=Memory.Source.DEBRIEF)
    for known in memories[:MOST_MEMORIES]:
        found.add(known.text, f"remembered on {known.noted_on}")
