"""What the menu, the safety advice and the credit at the foot of a page depend on."""

from typing import Any, NamedTuple

from django.db.models import Exists

from agents.services.catalogue import INTEGRATIONS
from athletes.models import Athlete, CoachLink, Consent, Purpose
from config.queries import compiled_values
from training.models import Activity, WellnessDay
from web.pages.athlete_row import Rows, athlete_row

# Garmin asks to be credited, as does intervals.icu for it, whose wellness names no device.
CREDITED = ("garmin", "intervals")


class Frame(NamedTuple):
    is_coach: bool
    # To wellness data.
    has_consent: bool
    # One of `CREDITED`, or blank.
    credited: str


def frame_columns(athlete_id: int) -> dict[str, Any]:
    sources = {service: INTEGRATIONS[service].source for service in CREDITED}
    roster = CoachLink.objects.filter(coach=athlete_id, revoked_at=None, athlete__is_active=True)
    consents = Consent.objects.filter(athlete=athlete_id, revoked_at=None)
    return {
        "is_coach": Exists(roster),
        "has_consent": Exists(consents.filter(purpose=Purpose.BIOMETRICS)),
        **{
            f"from_{service}": Exists(WellnessDay.objects.filter(athlete=athlete_id, source=source))
            | Exists(Activity.objects.filter(athlete=athlete_id, recordings__source=source))
            for service, source in sources.items()
        },
    }


def frame_in(row: dict[str, Any]) -> Frame:
    credited = next((service for service in CREDITED if row[f"from_{service}"]), "")
    return Frame(row["is_coach"], row["has_consent"], credited)


def frame_of(athlete: Athlete) -> Frame:
    return frame_in(_row(athlete.pk)[0])


@compiled_values
def _row(athlete_id: int) -> Rows:
    return athlete_row(athlete_id, **frame_columns(athlete_id))
