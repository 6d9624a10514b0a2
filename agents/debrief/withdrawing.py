"""Taking back what a debrief made of an effort that has since been left out or deleted."""

from agentlog.content import Origin
from agents import memory
from agents.debrief.due import is_debriefed
from agents.debrief.rules.review import ftp_shown_by
from agents.models import AgentAction, Memory
from agents.operations import agent_actions
from agents.operations.settings import SetFtp
from athletes.models import Athlete
from athletes.transactions import atomic_for
from training.dates import DAY
from training.models import Activity
from training.sports import CYCLING


def withdraw_unfounded(athlete: Athlete, origin: Origin) -> None:
    """An FTP that the athlete has approved is their threshold, and stays."""
    with atomic_for(athlete, origin) as tx:
        pending = athlete.agent_actions.filter(state=AgentAction.State.PENDING)
        for action in pending.filter(operation=SetFtp.key):
            proposed = SetFtp(**action.arguments)
            rides = athlete.activities.filter(date=proposed.since - DAY, sport=CYCLING)
            if proposed.watts not in map(_ftp_shown, rides):
                agent_actions.withdraw(tx, action, "The effort behind it no longer counts.")

        for learnt in memory.remembered(athlete).filter(source=Memory.Source.DEBRIEF):
            if pk := learnt.figures.get("activity"):
                activity = athlete.activities.filter(pk=pk).first()
                # A recent one is debriefed again, and what still holds is learnt again.
                if activity is None or not (activity.is_whole or is_debriefed(activity)):
                    memory.unlearn(tx, learnt.topic)


def _ftp_shown(ride: Activity) -> int:
    return ftp_shown_by(ride.best_efforts.get("1200"), ride.best_efforts.get("3600"))
