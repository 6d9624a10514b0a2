"""What tends to happen, as the debriefs that still stand show it."""

from agents import memory
from agents.debrief.notes import HABITS
from agents.models import Memory
from athletes.transactions import AthleteTransaction
from training.metrics.workouts import KINDS

# A habit is learnt at 3 of the last 5 activities that could have shown it, and dropped at 1.
LAST, LEARNT_AT, DROPPED_AT = 5, 3, 1
DEBRIEFS_READ = 30
HABIT_KINDS = {
    "faded": [kind.key for kind in KINDS.values() if kind.hard and kind.key != "race"],
    "cut_short": ["long"],
    "too_hard": ["recovery", "endurance", "long"],
    "drifted": ["long"],
}


def follow(tx: AthleteTransaction, habit: str) -> None:
    """Worked out afresh each time, so that a debrief which is taken back leaves no trace."""
    debriefs = tx.athlete.debriefs.order_by("-activity__date", "-pk")[:DEBRIEFS_READ]
    seen = [each.habits[habit] for each in debriefs if habit in each.habits][::-1]
    holds = False
    for end in range(1, len(seen) + 1):
        holds = sum(seen[:end][-LAST:]) >= (DROPPED_AT + 1 if holds else LEARNT_AT)
    topic = f"habit:{habit}"
    if holds:
        memory.learn(tx, topic, Memory.Category.HABIT, HABITS[habit], kinds=HABIT_KINDS[habit])
    else:
        memory.unlearn(tx, topic)
