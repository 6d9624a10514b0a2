"""Experiments that athletes have opted into. An arm is a plain setting, which they may change."""

import hashlib
from dataclasses import dataclass

from django.db import IntegrityError, transaction

from agentlog.content import Origin, statement, suppressed
from agentlog.kinds import Kind
from agents.models import Assignment, Experiment
from athletes import jobs, profile
from athletes.consent import has_consent, set_consent
from athletes.jobs import JobKind
from athletes.models import Athlete, Consent, Mode, Purpose, Style
from athletes.transactions import AthleteTransaction, Refused, atomic_for


@dataclass(frozen=True)
class Design:
    title: str
    # A field of Athlete, and the two values that are compared.
    setting: str
    arms: tuple[Mode, Mode] | tuple[Style, Style]

    def label(self, arm: str) -> str:
        return next(str(each.label) for each in self.arms if each == arm)


# The keys are stored.
DESIGNS = {
    "mode": Design("Automatic against asking first", "mode", (Mode.AUTO, Mode.PREVIEW)),
    "style": Design("Cautious against bold", "style", (Style.CAUTIOUS, Style.BOLD)),
}


def start(design: str, origin: Origin) -> Experiment:
    if design not in DESIGNS:
        raise Refused("There is no such experiment.")
    try:
        with transaction.atomic():
            experiment = Experiment.objects.create(design=design, started_at=origin.now)
            _have_everyone_follow(origin)
    except IntegrityError:
        raise Refused("End the running experiment first: two would muddle each other.") from None
    return experiment


@transaction.atomic
def end(origin: Origin) -> None:
    for experiment in Experiment.objects.filter(is_running=True):
        experiment.is_running, experiment.ended_at = None, origin.now
        experiment.save()
        _have_everyone_follow(origin)


def follow(athlete: Athlete, origin: Origin) -> None:
    """Join or leave, as the athlete's consent and the site's experiment now stand."""
    with atomic_for(athlete, origin) as tx:
        consents = has_consent(athlete, Purpose.EXPERIMENTS)
        for assignment in athlete.assignments.filter(last_day=None):
            if not consents or not assignment.experiment.is_running:
                _leave(tx, assignment)
        if not consents:
            athlete.assignments.all().delete()
        elif experiment := Experiment.objects.filter(is_running=True).first():
            _join(tx, experiment)


def withdraw(athlete: Athlete, origin: Origin) -> None:
    """In one step, or a job that is already waiting would still act on the arm."""
    with atomic_for(athlete, origin):
        set_consent(athlete, Purpose.EXPERIMENTS, False, origin)
        follow(athlete, origin)


def setting_of(arm: str) -> str | None:
    return next((design.setting for design in DESIGNS.values() if arm in design.arms), None)


def arm_of(athlete: Athlete, experiment: Experiment) -> str:
    """The same however often they leave and join."""
    drawn = hashlib.sha256(f"{experiment.salt}:{athlete.chain_id}".encode()).digest()
    return DESIGNS[experiment.design].arms[drawn[0] % 2].value


def _have_everyone_follow(origin: Origin) -> None:
    consents = Consent.objects.filter(purpose=Purpose.EXPERIMENTS, revoked_at=None)
    for consent in consents.exclude(athlete__onboarded_at=None).select_related("athlete"):
        jobs.enqueue_afresh(consent.athlete, JobKind.EXPERIMENT, cause="site", due_at=origin.now)


def _join(tx: AthleteTransaction, experiment: Experiment) -> None:
    athlete, design = tx.athlete, DESIGNS[experiment.design]
    if athlete.assignments.filter(experiment=experiment).exists():
        return
    if obstacle := _obstacle(athlete, design):
        content = suppressed("not_eligible", f"You are not in “{design.title}”.", obstacle)
        tx.log(Kind.EXPERIMENT, content, key=f"not-eligible:{experiment.pk}")
        return
    arm, before = arm_of(athlete, experiment), getattr(athlete, design.setting)
    athlete.assignments.create(experiment=experiment, arm=arm, before=before, first_day=tx.today)
    content = statement(
        f"You are in the experiment “{design.title}”, and drew “{design.label(arm)}”.",
        "You can still change that setting. Withdraw your consent to leave, and to be left out of "
        "the results.",
        outcome={"experiment": experiment.pk, "arm": arm},
    )
    tx.notify(tx.log(Kind.EXPERIMENT, content))
    profile.change_settings(athlete, {design.setting: arm}, tx.origin)


def _obstacle(athlete: Athlete, design: Design) -> str | None:
    """Judged before the arm is drawn, so that the two arms hold the same kind of people."""
    if design.setting == "style":
        return "You have set a sensitivity of your own." if athlete.tuning else None
    if athlete.mode not in design.arms:
        return "Your mode is neither of the two that it compares."
    if not has_consent(athlete, Purpose.AUTOMATIC_CHANGES):
        return "It needs your consent to automatic changes."
    return None


def _leave(tx: AthleteTransaction, assignment: Assignment) -> None:
    design = DESIGNS[assignment.experiment.design]
    assignment.last_day = tx.today
    assignment.save(update_fields=["last_day"])
    is_untouched = getattr(tx.athlete, design.setting) == assignment.arm
    summary = f"Your part in the experiment “{design.title}” is over."
    reason = (
        "Your own setting is back." if is_untouched else "The setting stays as you last set it."
    )
    tx.log(Kind.EXPERIMENT, statement(summary, reason))
    if is_untouched:
        profile.change_settings(tx.athlete, {design.setting: assignment.before}, tx.origin)
