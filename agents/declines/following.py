"""Following a decline from day to day: asking about it, and proposing a recovery week."""

import datetime as dt
from typing import Any

from django.db.models import QuerySet

from agentlog.content import Content, Origin, Sentence, public
from agentlog.kinds import Kind
from agents.models import AgentAction, Decline, Question
from agents.operations import agent_actions
from agents.operations.personal import ReportIllness
from agents.operations.recovery_week import TakeRecoveryWeek
from agents.phrases import day_name
from agents.readiness import decline_wording, wording
from agents.readiness.current import current_call
from agents.readiness.inputs.lately import Lately
from agents.readiness.rules import declines
from agents.readiness.rules.questions import QUESTIONS
from agents.readiness.rules.receipts import Receipt
from athletes.consent import has_consent
from athletes.jobs import JobKind
from athletes.models import Athlete, Purpose
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training.metrics.symptoms import CHECK_IN

PROPOSAL_STANDS_FOR = dt.timedelta(7)
# A question goes from Today once the decline has not eased a day for this long.
ASKED_FOR = dt.timedelta(3)
WHY = {
    "cause": "A new device or medication can do this with nothing wrong. If so, your baselines "
    "start again from {since}. Until you say so, it counts as a decline.",
    "illness": "Days of feeling like this are often the start of an illness.",
    "new_normal": "It has held for six weeks, and you say that you feel well. If you agree, your "
    "baselines start again from {since}.",
}
LIFTED = "What prompted it has passed."


def follow(lately: Lately, receipt: Receipt, origin: Origin) -> Decline | None:
    """Returns the decline that is easing the day, if there is one."""
    athlete, trends, day = lately.athlete, receipt.decision.decline, receipt.snapshot.day
    if not trends:
        if lately.has.pending_actions and _pending_week(athlete):
            _withdraw_if_lifted(athlete, day, origin)
        return None
    with atomic_for(athlete, origin) as tx:
        call = current_call(athlete, day)
        if not (call and has_consent(athlete, Purpose.BIOMETRICS)):
            return None
        decline = _ongoing(athlete, declines.began(trends), day) or Decline(
            athlete=athlete, entry_id=call.entry.id, began_on=declines.began(trends), noticed_on=day
        )
        decline.seen_on = day
        decline.save()
        asked = {question.topic for question in decline.questions.all()}
        for topic in declines.topics(trends, receipt.snapshot):
            if topic not in asked:
                _ask(tx, decline, topic, receipt)
        if not decline.week_proposed and declines.calls_for_a_week(trends, receipt.snapshot):
            _propose_week(tx, decline, receipt)
        return decline


def open_questions(athlete: Athlete, today: dt.date) -> list[Question]:
    recent = athlete.questions.filter(decline__seen_on__gte=today - ASKED_FOR, answer__isnull=True)
    unexplained = recent.exclude(decline__in=_explained(athlete))
    found = list(unexplained.select_related("entry__stored").order_by("pk"))
    return found if found and has_consent(athlete, Purpose.BIOMETRICS) else []


def why_not(question: Question, today: dt.date, *, is_allowed: bool | None = None) -> str | None:
    """An answer can be changed, since a tap can slip. Only a check-in takes back an illness.

    `is_allowed` is their consent to wellness data, if that has just been read.
    """
    if question.answer in ("ill", "fever"):
        return "You have said that you are ill. Check in to say how you are now."
    if is_allowed is None:
        is_allowed = has_consent(question.athlete, Purpose.BIOMETRICS)
    if not is_allowed:
        return "You have withdrawn your consent to wellness data."
    assert question.decline
    if not question.restarts_on and today - question.decline.seen_on > declines.SAME_SPELL_WITHIN:
        return LIFTED
    return None


def answer(athlete: Athlete, question_id: int, reply: str, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        question = athlete.questions.filter(pk=question_id).first()
        if question is None or reply not in QUESTIONS[question.topic].answers:
            raise Refused("That is not an answer to a question of yours.")
        if reply == question.answer:
            return
        if obstacle := why_not(question, tx.today):
            raise Refused(obstacle)
        question.answer, question.restarts_on = reply, tx.today if reply == "new" else None
        question.save()
        ask = QUESTIONS[question.topic]
        summary = f"{ask.question} You answered: “{ask.answers[reply]}”."
        restart = f"Your baselines start again from {day_name(question.since)}. Past calls stand."
        content = Content(
            Sentence(summary, True, (CHECK_IN,)),
            "Answered a question.",
            reasoning=(Sentence(restart, True, (CHECK_IN,)),) if reply == "new" else (),
            outcome={"refers_to": question.entry.seq},
        )
        tx.queue(JobKind.INPUTS_CHANGED, tx.log(Kind.CHECK_IN, content))
        if reply in ("ill", "fever"):
            ReportIllness(fever=reply == "fever", red_flags=()).apply(tx)
        elif reply == "new" and (action := _pending_week(athlete)):
            agent_actions.withdraw(tx, action, "Your baselines have started again.")


def _ongoing(athlete: Athlete, began: dt.date, day: dt.date) -> Decline | None:
    """Not one that a new baseline has explained: what comes after that is news."""
    recent = athlete.declines.filter(seen_on__gte=min(day - declines.SAME_SPELL_WITHIN, began))
    return recent.exclude(pk__in=_explained(athlete)).order_by("pk").last()


def _explained(athlete: Athlete) -> QuerySet[Question, Any]:
    return athlete.questions.filter(restarts_on__isnull=False).values("decline")


def _ask(tx: AthleteTransaction, decline: Decline, topic: str, receipt: Receipt) -> None:
    trends = receipt.decision.decline
    nights = declines.overnight(trends)
    about = [seen for seen in trends if (seen in nights) != (topic == "illness")]
    since, question, tags = declines.began(about), QUESTIONS[topic].question, wording.tags(about)
    facts = " ".join(wording.reason(seen, receipt, tx.athlete.units).text for seen in about)
    content = Content(
        Sentence(question, **tags),
        question,
        reasoning=(
            Sentence(facts, **tags),
            Sentence(WHY[topic].format(since=day_name(since)), **tags),
        ),
        outcome={"question": True},
    )
    entry = tx.log(Kind.CHECK_IN, content)
    decline.questions.create(athlete=tx.athlete, entry=entry, topic=topic, since=since)
    tx.notify(entry)


def _propose_week(tx: AthleteTransaction, decline: Decline, receipt: Receipt) -> None:
    operation = TakeRecoveryWeek(decline=decline.pk)
    if not operation.is_needed(tx):
        return
    decline.week_proposed = True
    decline.save(update_fields=["week_proposed"])
    trends, units = receipt.decision.decline, tx.athlete.units
    reasons = (
        *(wording.reason(seen, receipt, units) for seen in trends),
        Sentence(decline_wording.about_training(receipt), **wording.tags(trends)),
        public("One easy week does more than easing a day at a time."),
    )
    until = tx.today + PROPOSAL_STANDS_FOR
    tx.notify(agent_actions.propose(tx, operation, reasons, until=until))


def _pending_week(athlete: Athlete) -> AgentAction | None:
    pending = athlete.agent_actions.filter(state=AgentAction.State.PENDING)
    return pending.filter(operation=TakeRecoveryWeek.key).first()


def _withdraw_if_lifted(athlete: Athlete, day: dt.date, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        is_recent = athlete.declines.filter(seen_on__gte=day - dt.timedelta(1)).exists()
        if not is_recent and (action := _pending_week(athlete)):
            agent_actions.withdraw(tx, action, LIFTED)
