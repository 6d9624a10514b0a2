"""Proving that a phone number is the athlete's, before any message goes to it."""

import re
import secrets

from django.core.cache import cache
from django.utils.crypto import constant_time_compare

from agentlog.content import Origin
from agents.notify import allowance, sms
from athletes import connections
from athletes.clients.errors import ServiceError
from athletes.models import Athlete
from athletes.transactions import Refused
from config.encryption import decrypt, encrypt, key_of

INTERNATIONAL = re.compile(r"\+[1-9][0-9]{6,14}")
CODE_MINUTES = 10
MOST_GUESSES = 5


def send_code(athlete: Athlete, typed: str, origin: Origin) -> None:
    if not sms.is_available():
        raise Refused(sms.NO_KEYS)
    number = re.sub(r"\(0\)|[\s().-]", "", typed)
    if not INTERNATIONAL.fullmatch(number):
        raise Refused("Give the number with + and its country code, such as +44 7700 900123.")
    allowance.spend(athlete, "sms-code", "a code by SMS", origin)
    code = f"{secrets.randbelow(10**6):06}"
    try:
        sms.text(number, f"Your Soigneur code is {code}. Reply STOP to end these messages.")
    except ServiceError as problem:
        raise Refused(str(problem)) from None
    pending = {_key(athlete): encrypt(f"{number} {code}".encode()), _key(athlete, "guesses"): 0}
    cache.set_many(pending, CODE_MINUTES * 60)


def awaiting_code(athlete: Athlete) -> str:
    """The number to which a code has gone, if any."""
    return _pending(athlete)[0]


def confirm(athlete: Athlete, typed: str, origin: Origin) -> None:
    number, code = _pending(athlete)
    if not number:
        raise Refused("That code has expired. Ask for a new one.")
    cache.add(_key(athlete, "guesses"), 0, CODE_MINUTES * 60)
    if cache.incr(_key(athlete, "guesses")) > MOST_GUESSES:
        cache.delete(_key(athlete))
        raise Refused("There have been too many wrong codes. Ask for a new one.")
    if not constant_time_compare("".join(typed.split()), code):
        raise Refused("That is not the code that was sent.")
    connections.connect(athlete, "sms", origin, secrets={"number": number})
    cache.delete(_key(athlete))


def forget_code(athlete: Athlete) -> None:
    cache.delete(_key(athlete))
    cache.delete(_key(athlete, "guesses"))


def _pending(athlete: Athlete) -> tuple[str, str]:
    stored = cache.get(_key(athlete))
    # A code from before a change of key counts as expired.
    number, _, code = (decrypt(stored).decode() if stored and key_of(stored) else "").partition(" ")
    return number, code


def _key(athlete: Athlete, part: str = "code") -> str:
    return f"sms-{part}:{athlete.chain_id}"
