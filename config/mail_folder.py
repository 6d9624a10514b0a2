"""Where mail goes without an SMTP server: one .eml file each, which any mail program opens."""

import secrets
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone


class Backend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        assert settings.MAIL_FOLDER
        settings.MAIL_FOLDER.mkdir(mode=0o700, exist_ok=True)
        for message in email_messages:
            name = f"{timezone.now():%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.eml"
            # Renamed once whole, for the sake of whatever watches the folder.
            draft = settings.MAIL_FOLDER / f".{name}.part"
            draft.write_bytes(message.message().as_bytes())
            draft.rename(settings.MAIL_FOLDER / name)
        return len(email_messages)
