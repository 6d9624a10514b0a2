"""allauth's pages that change two-factor login, each with its entry in the log."""

from typing import Any

from allauth.mfa.recovery_codes.views import GenerateRecoveryCodesView
from allauth.mfa.totp.views import ActivateTOTPView, DeactivateTOTPView
from django.forms import Form

from athletes import two_factor
from web.access import AthleteRequest, origin_of


class Logged:
    change: str
    request: AthleteRequest

    def form_valid(self, form: Form) -> Any:
        athlete = self.request.user
        with two_factor.logged(athlete, self.change, origin_of(athlete)):
            return super().form_valid(form)  # type: ignore[misc]


class TurnOn(Logged, ActivateTOTPView):  # type: ignore[misc]
    change = "on"


class TurnOff(Logged, DeactivateTOTPView):  # type: ignore[misc]
    change = "off"


class NewCodes(Logged, GenerateRecoveryCodesView):  # type: ignore[misc]
    change = "new_codes"
