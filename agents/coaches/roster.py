"""How each of a coach's athletes stands, as far as that coach may know."""

import datetime as dt
from dataclasses import dataclass

from django.db.models import Max

from agentlog.models import AgentLogEntry
from agentlog.reading import Audience, Reading, read
from agents.feedback import tallies
from agents.models import AgentAction, Change
from agents.phrases import counted
from agents.readiness.current import current_call, open_escalations
from athletes import coaches, data_access
from athletes.models import Athlete, CoachLink, Mode
from training import history

ADHERENCE_SPAN = dt.timedelta(28)
LOW_ADHERENCE = 70
STALE_DAYS = {"activity": 7, "wellness data": 3}
GRAVITY = {"REST": 2, "MODIFY": 1}


@dataclass(frozen=True)
class Proposal:
    key: str
    day: dt.date | None
    description: str
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class Row:
    athlete: Athlete
    audience: Audience
    call: Reading | None
    form: float | None
    adherence: tallies.Share
    stale: list[str]
    proposals: list[Proposal]
    escalations: list[Reading]

    @property
    def verdict(self) -> str:
        return self.call.outcome["verdict"] if self.call else ""

    @property
    def headline(self) -> str:
        return self.call.outcome.get("headline", self.verdict) if self.call else ""

    @property
    def is_supervised(self) -> bool:
        return self.athlete.mode == Mode.SUPERVISED

    @property
    def is_falling_behind(self) -> bool:
        return self.adherence.percent is not None and self.adherence.percent < LOW_ADHERENCE

    @property
    def has_news(self) -> bool:
        return bool(self.escalations or self.proposals or self.verdict in GRAVITY or self.stale)

    @property
    def urgency(self) -> tuple[float, ...]:
        return (
            bool(self.escalations),
            bool(self.proposals and self.is_supervised),
            GRAVITY.get(self.verdict, 0),
            bool(self.proposals),
            bool(self.stale),
            self.is_falling_behind,
            -(self.form or 0),
        )


def rows_for(coach: Athlete, now: dt.datetime) -> list[Row]:
    """Whoever most needs attention comes first."""
    links = coaches.roster_of(coach).select_related("athlete").order_by("athlete__username")
    return sorted((row_for(link, now) for link in links), key=lambda row: row.urgency, reverse=True)


def row_for(link: CoachLink, now: dt.datetime) -> Row:
    athlete, audience = link.athlete, coaches.audience_of(link)
    today = athlete.day_at(now)
    call, (state, _) = current_call(athlete, today), history.state_on(athlete, today)
    return Row(
        athlete,
        audience,
        call=read(AgentLogEntry.objects.get(pk=call.entry.id), audience) if call else None,
        form=state.form if state else None,
        adherence=tallies.adherence(athlete, today - ADHERENCE_SPAN, today, today=today).share,
        stale=_stale(athlete, audience, today),
        proposals=_proposals(athlete, audience, today),
        escalations=[read(each.entry, audience) for each in open_escalations(athlete)],
    )


def record_accesses(coach: Athlete, rows: list[Row], subject: str, now: dt.datetime) -> None:
    for biometrics in (False, True):
        seen = [row.athlete for row in rows if row.audience.biometrics == biometrics]
        data_access.record(coach, seen, "coach", subject, now, with_biometrics=biometrics)


def key_of(row: Change | AgentAction) -> str:
    """What names a proposal in a form."""
    return f"{row._meta.model_name}-{row.pk}"


def waiting(athlete: Athlete, today: dt.date) -> list[Change | AgentAction]:
    """What a coach can answer. Settings are the athlete's affair, unless they are supervised."""
    changes = athlete.changes.filter(state=Change.State.PENDING, day__gte=today)
    actions = athlete.agent_actions.filter(
        state=AgentAction.State.PENDING, open_until__gte=today, operation__in=AgentAction.OWN_IDEAS
    )
    is_supervised = athlete.mode == Mode.SUPERVISED
    return [*changes.order_by("day", "pk"), *(actions.order_by("pk") if is_supervised else ())]


def _proposals(athlete: Athlete, audience: Audience, today: dt.date) -> list[Proposal]:
    proposals = []
    for row in waiting(athlete, today):
        entry = read(row.entry, audience)
        reasons = entry.content.reasoning if entry.kind in (audience.kinds or ()) else ()
        day = row.day if isinstance(row, Change) else None
        # An action's own description can name the readings that it is about.
        what = row.description if isinstance(row, Change) or audience.biometrics else entry.summary
        proposals.append(Proposal(key_of(row), day, what, tuple(each.text for each in reasons)))
    return proposals


def _stale(athlete: Athlete, audience: Audience, today: dt.date) -> list[str]:
    latest = {"activity": athlete.activities.aggregate(day=Max("date"))["day"]}
    if audience.biometrics:
        latest["wellness data"] = athlete.wellness.aggregate(day=Max("date"))["day"]
    # What an athlete has never sent is not stale.
    ages = {what: (today - day).days for what, day in latest.items() if day}
    return [
        f"No {what} for {counted(age, 'day')}"
        for what, age in ages.items()
        if age > STALE_DAYS[what]
    ]
