"""Keeping track of who has seen an athlete's data, so that the athlete can see that too."""

import datetime as dt
from collections.abc import Iterable
from typing import Literal

from athletes.models import Athlete, DataAccess


def record(
    viewer: Athlete,
    athletes: Iterable[Athlete],
    role: Literal["coach", "operator"],
    subject: str,
    now: dt.datetime,
    *,
    with_biometrics: bool = False,
) -> None:
    """Every page and message that shows one person's data to another calls this."""
    seen = {"role": role, "subject": subject, "with_biometrics": with_biometrics, "last_at": now}
    DataAccess.objects.bulk_create(
        [
            DataAccess(athlete=athlete, viewer=viewer, day=athlete.day_at(now), **seen)
            for athlete in {each.pk: each for each in athletes if each != viewer}.values()
        ],
        update_conflicts=True,
        update_fields=["last_at"],
        unique_fields=["athlete", "day", "viewer", "subject", "with_biometrics"],
    )
