"""What the menu, the safety advice and the credit at the foot of a page depend on."""

from functools import cache
from typing import Any, NamedTuple

from agents.services.catalogue import INTEGRATIONS
from athletes.models import Athlete, CoachLink, Consent, Purpose
from training.models import Activity, WellnessDay
from web.pages.athlete_row import RowQuery, any_of

# Garmin asks to be credited, as does intervals.icu for it, whose wellness names no device.
CREDITED = ("garmin", "intervals")


class Frame(NamedTuple):
    is_coach: bool
    # To wellness data.
    has_consent: bool
    # One of `CREDITED`, or blank.
    credited: str


def frame_columns() -> dict[str, Any]:
    sources = {service: INTEGRATIONS[service].source for service in CREDITED}
    roster = CoachLink.objects.filter(revoked_at=None, athlete__is_active=True)
    return {
        "is_coach": any_of(roster, "coach"),
        "has_consent": any_of(Consent.objects.filter(purpose=Purpose.BIOMETRICS, revoked_at=None)),
        **{
            f"from_{service}": any_of(WellnessDay.objects.filter(source=source))
            | any_of(Activity.objects.filter(recordings__source=source))
            for service, source in sources.items()
        },
    }


def frame_in(row: dict[str, Any]) -> Frame:
    credited = next((service for service in CREDITED if row[f"from_{service}"]), "")
    return Frame(row["is_coach"], row["has_consent"], credited)


def frame_of(athlete: Athlete) -> Frame:
    return frame_in(_query().row_of(athlete))


@cache
def _query() -> RowQuery:
    return RowQuery(**frame_columns())
