from agents.models.agent_actions import AgentAction
from agents.models.calendar import CalendarEvent
from agents.models.changes import Action, Change, ChangeItem
from agents.models.chat import Turn
from agents.models.debriefs import Debrief
from agents.models.declines import Decline, Question
from agents.models.escalations import Escalation
from agents.models.experiments import Assignment, Experiment
from agents.models.memory import Memory
from agents.models.ratings import Rating
from agents.models.routines import FoundRoutine
from agents.models.runs import Run
from agents.models.session_ratings import SessionRating
from agents.models.submissions import Submission
from agents.models.totals import Total
from agents.models.usage import ModelCall
