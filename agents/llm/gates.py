"""Whether an athlete's data may go to the model now, and which of it."""

import datetime as dt

from django.conf import settings
from django.db.models import F, Sum

from agentlog.content import Origin, suppressed
from agentlog.kinds import Kind
from agentlog.reading import Audience
from agents.memory import memory_source
from agents.models import Memory
from athletes import switches
from athletes.clients import quotas
from athletes.consent import has_consent
from athletes.models import Athlete, Purpose
from athletes.services import Service
from athletes.transactions import atomic_for
from training.models import Recording

# A source that is not listed never reaches a model. Read its vendor's terms before adding one.
# Left out on purpose: connected Oura and WHOOP, whose terms forbid it, connected Garmin, whose
# terms are not known to allow it, apps that relay wellness without saying where it came from, and
# other people's text (calendars, searches and coaches).
ALLOWED_SOURCES = {
    *("check_in", "manual", "csv"),
    *("oura", "whoop", "garmin", "polar", "fitbit", "hrv4training", "elite_hrv"),
}
# The same for recordings. What is worked out from them is tagged only as "activities".
ALLOWED_RECORDINGS = {
    *("manual", "csv", "fit", "tcx", "gpx", "garmin", "polar", "fitbit", "google_health"),
    *("strava", "apple_health", "trainingpeaks", "intervals", "intervals_api"),
    "apple_health_api",
}
GATES = {
    "language_model_consent": "The language model was not asked, for want of your consent.",
    "model_budget": "The language model was not asked, because today’s allowance is used up.",
    switches.LANGUAGE_MODEL.gate: switches.LANGUAGE_MODEL.why_not,
}


class LanguageModel(Service):
    key = "model"
    label = "The language model"

    @property
    def is_set_up(self) -> bool:
        return bool(settings.MODEL_NAME)

    @property
    def is_configured(self) -> bool:
        return self.is_set_up

    def check_site(self) -> str:
        # Not at the top, since the client imports this module.
        from agents.llm import doctor

        return doctor.check()


MODEL = LanguageModel()


def may_see_activities(athlete: Athlete) -> bool:
    """All or none, since fitness, records and debriefs each draw on many."""
    recordings = Recording.objects.filter(activity__athlete=athlete)
    return not recordings.exclude(source__in=ALLOWED_RECORDINGS).exists()


def audience_for(athlete: Athlete) -> Audience:
    corrected = athlete.memories.filter(source=Memory.Source.ATHLETE)
    overruled = set(map(memory_source, corrected.values_list("topic", flat=True)))
    sees_activities = may_see_activities(athlete)

    def allows(source: str) -> bool:
        if source == "activities" or source.startswith(memory_source("")):
            return sees_activities and source not in overruled
        return source in ALLOWED_SOURCES

    return Audience(biometrics=has_consent(athlete, Purpose.BIOMETRICS), allows_source=allows)


def closed_gate(
    athlete: Athlete, origin: Origin, *, may_shadow: bool = False, has_budget: bool = True
) -> str | None:
    """A key of GATES. Ask before every request: consent can go in the middle of a chat."""
    open_in = (switches.State.ON, switches.State.SHADOW) if may_shadow else (switches.State.ON,)
    if not has_consent(athlete, Purpose.LANGUAGE_MODEL):
        gate = "language_model_consent"
    elif switches.LANGUAGE_MODEL.state not in open_in:
        gate = switches.LANGUAGE_MODEL.gate
    elif has_budget and _is_over_budget(athlete, origin.now):
        gate = "model_budget"
    else:
        return None
    with atomic_for(athlete, origin) as tx:
        kind = Kind.CONSENT if gate == "language_model_consent" else Kind.JOB
        tx.log(kind, suppressed(gate, GATES[gate]), key=f"{gate}:{tx.today}")
    return gate


def _is_over_budget(athlete: Athlete, now: dt.datetime) -> bool:
    calls = athlete.model_calls.filter(at__gte=athlete.instant(athlete.day_at(now), dt.time()))
    spent = calls.aggregate(spent=Sum(F("prompt_tokens") + F("completion_tokens")))["spent"] or 0
    quotas.note(quotas.MODEL_BUDGET, spent / max(settings.MODEL_DAILY_TOKENS, 1))
    return bool(spent >= settings.MODEL_DAILY_TOKENS)
