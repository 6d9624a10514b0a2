import base64

from django.http import HttpRequest, HttpResponse

from agents.services import webhooks
from agents.services.wearables import Wearable
from agents.services.whoop import sync
from agents.services.whoop.sign_in import PROVIDER

SENDER = webhooks.Sender(
    PROVIDER, "X-WHOOP-Signature", "X-WHOOP-Signature-Timestamp", base64.b64encode
)


class Whoop(Wearable):
    key = "whoop"
    label = "WHOOP"
    source_name = "WHOOP strap"
    purpose = "Recovery, sleep and HRV, in time for the morning call."
    site_keys = ("WHOOP_CLIENT_ID", "WHOOP_CLIENT_SECRET")
    provider = PROVIDER
    nights = staticmethod(sync.fetch)

    def webhook(self, request: HttpRequest) -> HttpResponse:
        return webhooks.receive(request, SENDER)
