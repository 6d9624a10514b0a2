"""Fills a migrated installation with two athletes, and one of each sort of encrypted value."""

import django

django.setup()

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes  # noqa: E402
from allauth.mfa.totp.internal.auth import TOTP  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.utils import timezone  # noqa: E402

from agents.graphs import checkpoints  # noqa: E402
from agents.jobs import leases  # noqa: E402
from athletes.models import Athlete  # noqa: E402

checkpoints.saver()
for name in ("ada", "bea"):
    call_command("add_athlete", name)
    athlete = Athlete.objects.get(username=name)
    athlete.wellness.create(date="2026-03-03", source="csv", values={"hrv": 0})
    TOTP.activate(athlete, "JBSWY3DPEHPK3PXP")
    RecoveryCodes.activate(athlete)
    leases.hold(athlete.pk, "slow", "elsewhere 1 a", timezone.now())
