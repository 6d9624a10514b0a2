"""The one question about a silence, and its answer."""

import datetime as dt

from agentlog.content import Content, Origin, Sentence, public
from agentlog.kinds import Kind
from agents.models import Question
from agents.operations.personal import ReportIllness
from agents.phrases import day_name
from agents.readiness.inputs.lately import Lately
from agents.readiness.rules.questions import ABSENCE, NOT_SYNCING, QUESTIONS
from agents.readiness.rules.snapshot import Snapshot
from athletes.consent import has_consent
from athletes.jobs import JobKind
from athletes.models import Athlete, Purpose
from athletes.transactions import Refused, atomic_for
from training import plan
from training.dates import DAY
from training.metrics.symptoms import CHECK_IN
from training.sports import NOT_TRAINING

ASK = QUESTIONS[ABSENCE]
WAITING = "Until you train again, your plan does not move on, and nothing is made up."
UNSYNCED = "Soigneur takes it that you are training. Import those days, or look at Connections."


def ask_if_silent(lately: Lately, snapshot: Snapshot, origin: Origin) -> None:
    athlete, today, since = lately.athlete, lately.today, lately.silent_since
    if since is None or snapshot.symptoms.illness or lately.comebacks.is_time_off(today):
        return
    # Someone who has just been ill, or who taps Skipped, has already said.
    has_been_ill = snapshot.comeback and "illness" in snapshot.comeback.cause
    passed = plan.workouts(athlete).filter(date__range=(since, today - DAY), minutes__gt=0)
    if has_been_ill or passed.filter(skipped=False).dates("date", "day").count() < 2:
        return
    with atomic_for(athlete, origin) as tx:
        # A file that arrives late from the middle of a silence does not make it a new one.
        if athlete.questions.filter(decline=None, entry__about__gte=since).exists():
            return
        summary = f"No training has come in since {day_name(since - DAY)}. {ASK.question}"
        content = Content(
            public(summary), summary, reasoning=(public(WAITING),), outcome={"question": True}
        )
        entry = tx.log(Kind.CHECK_IN, content)
        athlete.questions.create(entry=entry, topic=ABSENCE, since=since)
        tx.notify(entry)


def open_questions(athlete: Athlete, today: dt.date) -> list[Question]:
    latest = athlete.questions.filter(decline=None).select_related("entry__stored").order_by("pk")
    question = latest.last()
    return [question] if question and not question.answer and not _is_back(question) else []


def why_not(question: Question, today: dt.date) -> str | None:
    """It can still be answered after the return, since the answer decides the way back."""
    if question.answer in ("ill", "fever"):
        return "You have said that you are ill. Check in to say how you are now."
    return None


def answer(athlete: Athlete, question_id: int, reply: str, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        question = athlete.questions.filter(pk=question_id).first()
        if question is None or reply not in ASK.answers:
            raise Refused("That is not an answer to a question of yours.")
        is_ill = reply in ("ill", "fever")
        if is_ill and (_is_back(question) or not has_consent(athlete, Purpose.BIOMETRICS)):
            # It is over, or may not be stored. Either way it was a break.
            reply, is_ill = "resting", False
        if reply == question.answer:
            return
        if obstacle := why_not(question, tx.today):
            raise Refused(obstacle)
        question.answer = reply
        question.save()
        summary = f"Asked about the days from {day_name(question.since)}, you answered: "
        content = Content(
            Sentence(f"{summary}“{ASK.answers[reply]}”.", True, (CHECK_IN,)),
            "Answered a question.",
            reasoning=(Sentence(UNSYNCED if reply == NOT_SYNCING else WAITING, True, (CHECK_IN,)),),
            outcome={"refers_to": question.entry.seq},
        )
        tx.queue(JobKind.INPUTS_CHANGED, tx.log(Kind.CHECK_IN, content))
        if is_ill:
            ReportIllness(fever=reply == "fever", red_flags=()).apply(tx)


def _is_back(question: Question) -> bool:
    since = question.athlete.activities.filter(date__gte=question.entry.about - DAY)
    return since.exclude(sport__in=NOT_TRAINING).exists()
