"""What an authenticator app would show."""

import base64
import time

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP


def code_for(secret):
    return TOTP(base64.b32decode(secret), 6, SHA1(), 30).generate(time.time()).decode()
