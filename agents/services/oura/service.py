import base64

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare

from agentlog.content import Origin
from agents.services import webhooks
from agents.services.oura import subscriptions, sync
from agents.services.oura.sign_in import PROVIDER
from agents.services.wearables import Wearable
from athletes.models import Connection

SENDER = webhooks.Sender(PROVIDER, "X-Oura-Signature", "X-Oura-Timestamp", base64.b16encode)


class Oura(Wearable):
    key = "oura"
    label = "Oura"
    source_name = "Oura ring"
    purpose = "Readiness, sleep, HRV and temperature, in time for the morning call."
    site_keys = ("OURA_CLIENT_ID", "OURA_CLIENT_SECRET")
    provider = PROVIDER
    nights = staticmethod(sync.fetch)

    def fetch(self, connection: Connection, origin: Origin) -> None:
        super().fetch(connection, origin)
        subscriptions.keep_up(origin.now)

    def webhook(self, request: HttpRequest) -> HttpResponse:
        """Never answer 410, which Oura takes as the end of the subscription."""
        if request.method != "GET":
            return webhooks.receive(request, SENDER)
        token = request.GET.get("verification_token", "")
        if not constant_time_compare(token, subscriptions.verification_token()):
            return webhooks.refuse(403, "The verification token is wrong.")
        return JsonResponse({"challenge": request.GET.get("challenge", "")})
