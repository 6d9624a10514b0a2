"""The operator's switches. Each is read where it is used, so a change binds the very next job."""

import hashlib
from dataclasses import dataclass, replace

from django.db import models

from agentlog.content import Content, Origin, public, statement, suppressed
from agentlog.kinds import Kind
from athletes.models import Athlete, Mode, SwitchChange
from athletes.transactions import AthleteTransaction, Refused, atomic_for


class State(models.TextChoices):
    OFF = "off"
    SHADOW = "shadow"
    ON = "on"


@dataclass(frozen=True)
class Switch:
    # Stored and public.
    name: str
    label: str
    # For the operator.
    effect: str
    states: tuple[State, ...] = tuple(State)
    default: State = State.ON

    @property
    def gate(self) -> str:
        return f"{self.name}_switch"

    @property
    def state(self) -> State:
        return State(SwitchChange.current_states().get(self.name, self.default))

    @property
    def is_on(self) -> bool:
        return self.state == State.ON

    @property
    def why_not(self) -> str:
        return f"Whoever runs this site has paused {self.label[0].lower()}{self.label[1:]}."


RECOMMEND_ONLY = Switch(
    "recommend_only",
    "Advice only, for everyone",
    "While this is on, Soigneur changes no plan and proposes nothing, whatever an athlete’s mode. "
    "Calls and advice go on, and athletes are told on Today.",
    states=(State.OFF, State.ON),
    default=State.OFF,
)
RESCHEDULING = Switch(
    "rescheduling",
    "Automatic rescheduling",
    "Moving a workout that conflicts with the calendar. The athlete hears of the conflict either "
    "way. Shadow adds the time that it would have chosen.",
)
CALENDAR_WRITES = Switch(
    "calendar_writes",
    "Writing to calendars",
    "Adding, changing and removing events in Google Calendar. Reading goes on. Shadow lists the "
    "workouts that it would have written.",
)
SENDING_WORKOUTS = Switch(
    "sending_workouts",
    "Sending workouts to devices",
    "Keeping the coming week at intervals.icu. Reading goes on. Shadow lists the workouts that "
    "would be there.",
)
LANGUAGE_MODEL = Switch(
    "language_model",
    "The language model",
    "Chat, athletes’ own assistants and the model’s wording. In shadow, the first two are closed, "
    "and wording is asked for, paid for and checked, but not shown.",
)
ROUTINE_SEARCH = Switch(
    "routine_search",
    "Searching for routines",
    "Asking Tavily for a routine. The built-in one stands in. Shadow lists the workouts that it "
    "would have searched for.",
)
FEATURES = (RESCHEDULING, CALENDAR_WRITES, SENDING_WORKOUTS, LANGUAGE_MODEL, ROUTINE_SEARCH)
SWITCHES = {switch.name: switch for switch in (RECOMMEND_ONLY, *FEATURES)}

ADVICE_ONLY = "Whoever runs this site has set Soigneur to advice only for now."


def current_states() -> list[tuple[Switch, State]]:
    states = SwitchChange.current_states()
    return [(each, State(states.get(name, each.default))) for name, each in SWITCHES.items()]


def move(name: str, state: str, origin: Origin) -> None:
    if not (switch := SWITCHES.get(name)):
        raise Refused(f"There is no switch called {name!r}. Choose from {', '.join(SWITCHES)}.")
    if state not in switch.states:
        raise Refused(f"{name} can be {' or '.join(switch.states)}, but not {state!r}.")
    if state != switch.state:
        SwitchChange.objects.create(
            name=name, state=state, by_id=origin.actor.id, surface=origin.surface, at=origin.now
        )


def recommend_only(tx: AthleteTransaction) -> bool:
    return tx.switched.get(RECOMMEND_ONLY.name) == State.ON


def only_advises(tx: AthleteTransaction) -> bool:
    return tx.athlete.mode == Mode.RECOMMEND or recommend_only(tx)


def as_advice(tx: AthleteTransaction, content: Content, if_chosen: str) -> Content:
    """A shadow of `content` that says why it is only advice: the athlete's choice, or the gate."""
    chosen = tx.athlete.mode == Mode.RECOMMEND
    return replace(
        content,
        mark="shadow",
        reasoning=(*content.reasoning, public(if_chosen if chosen else ADVICE_ONLY)),
        outcome=content.outcome if chosen else {**content.outcome, "gate": RECOMMEND_ONLY.gate},
    )


def holds_back(
    switch: Switch, athlete: Athlete, origin: Origin, kind: Kind, *, undone: str, would: list[str]
) -> bool:
    """Whether the switch stops a feature. If that leaves anything undone, the log says so.

    `would` is what the feature was about to do, as the ends of "Would have …".
    """
    if (state := switch.state) == State.ON:
        return False
    if not would:
        return True
    content, subject = suppressed(switch.gate, undone, switch.why_not), ""
    if state == State.SHADOW:
        lines = [f"Would have {each}." for each in would]
        content = statement(undone, switch.why_not, *lines, mark="shadow", outcome=content.outcome)
        subject = hashlib.sha256(repr(would).encode()).hexdigest()[:16]
    with atomic_for(athlete, origin) as tx:
        tx.log(kind, content, key=f"{switch.gate}:{subject}:{tx.today}")
    return True
