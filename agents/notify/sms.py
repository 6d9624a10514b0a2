"""Text messages, through the site's Twilio account."""

from dataclasses import dataclass

from agentlog.content import Origin
from agents.notify.message import Message, Note, address_of, clipped
from athletes import connections, services
from athletes.clients import http
from athletes.clients.errors import Failed, Rejected
from athletes.models import Athlete

ACCOUNTS = "https://api.twilio.com/2010-04-01/Accounts"
KEY_NAMES = ("TWILIO_ACCOUNT_SID", "TWILIO_AUTH_TOKEN", "TWILIO_FROM")
NO_KEYS = "This site has no Twilio keys, so it cannot send text messages."
LONGEST = 1600
LONGEST_NOTE = 400
# One character outside the GSM alphabet more than doubles the parts that a text is billed as.
GSM_FORMS = {
    **{" · ": " ", "·": ".", "→": "->", "…": "...", "×": "x", "≤": "<=", "≥": ">=", "±": "+/-"},
    **{" °": " ", "°": "", "₂": "2", "α": "alpha", "\N{NO-BREAK SPACE}": " "},
    **dict.fromkeys("‘’′", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‐‑–—−", "-"),
}
BAD_NUMBER = {
    21610: "Your phone replied STOP to text messages. Text START to the same number to allow them.",
    21211: "Twilio says that your phone number is not valid.",
    21614: "Twilio says that your phone number cannot receive text messages.",
}


@dataclass(frozen=True)
class Resource:
    status: str


def is_available() -> bool:
    return services.get("sms").is_set_up


def send(athlete: Athlete, message: Message, origin: Origin) -> None:
    if connection := connections.working(athlete, "sms"):
        with connections.using(connection, origin):
            text(connection.secrets["number"], _laid_out(message))


def text(number: str, body: str) -> None:
    if not is_available():
        raise Failed(NO_KEYS)
    account, token, sender = services.get("sms").credentials
    reply = http.call(
        "sms",
        "POST",
        f"{ACCOUNTS}/{account}/Messages.json",
        auth=(account, token),
        data={"To": number, "From": sender, "Body": body},
    )
    if reply.status == 401:
        raise Failed("Twilio refused this site’s keys. Whoever hosts the site can mend that.")
    if not reply.ok and isinstance(code := reply.field("code"), int):
        if code in BAD_NUMBER:
            raise Rejected(BAD_NUMBER[code])
        raise Failed(f"Twilio refused the text message (its error {code}).")
    if reply.read(Resource).status in ("failed", "undelivered"):
        raise Failed("Twilio could not deliver the text message.")


def check() -> str:
    account, token, _ = services.get("sms").credentials
    reply = http.call("sms", "GET", f"{ACCOUNTS}/{account}.json", auth=(account, token))
    if reply.status in (401, 404):
        raise Failed("Twilio refused TWILIO_ACCOUNT_SID or TWILIO_AUTH_TOKEN.")
    if (status := reply.read(Resource).status) != "active":
        raise Failed(f"The Twilio account is {status}.")
    return "Twilio takes the site’s keys. Only a text would try TWILIO_FROM."


def _laid_out(message: Message) -> str:
    more = f"More: {address_of('log')}"
    blocks = [*map(_in_gsm, message.advice)]
    for block in map(_block, message.notes):
        if len("\n\n".join([*blocks, block, more]).encode()) > LONGEST:
            return "\n\n".join([*blocks, more])
        blocks.append(block)
    return "\n\n".join(blocks)


def _block(note: Note) -> str:
    links = [f"{label}: {url}" for label, url in note.links]
    return "\n".join([_in_gsm(clipped(" ".join(note.text.split()), LONGEST_NOTE)), *links])


def _in_gsm(words: str) -> str:
    for sign, plain in GSM_FORMS.items():
        words = words.replace(sign, plain)
    return words
