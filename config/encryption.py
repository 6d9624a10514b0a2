"""Model fields that are encrypted at rest. Their values cannot be filtered on."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import models

from config import keyring


def encrypt(plaintext: bytes) -> bytes:
    return _cipher(keyring.in_use()).encrypt(plaintext)


def decrypt(ciphertext: bytes | memoryview) -> bytes:
    """Raises cryptography's InvalidToken for a wrong key or an altered value."""
    # Looking at the key file takes longer than decrypting, and matters only after a rotation.
    try:
        return _cipher(tuple(settings.ENCRYPTION_KEYS)).decrypt(bytes(ciphertext))
    except InvalidToken:
        return _cipher(keyring.in_use()).decrypt(bytes(ciphertext))


def key_of(ciphertext: bytes | memoryview) -> str | None:
    """Which of the keys in use opens it."""
    for key in keyring.in_use():
        with suppress(InvalidToken):
            _cipher((key,)).decrypt(bytes(ciphertext))
            return key
    return None


@lru_cache
def _cipher(keys: tuple[str, ...]) -> MultiFernet:
    try:
        return MultiFernet([Fernet(key) for key in keys])
    except ValueError:
        raise ImproperlyConfigured(
            "The encryption key is damaged: it should be 44 characters of base64. Restore "
            f"{settings.HOME / 'keys' / 'encryption.key'} or SOIGNEUR_ENCRYPTION_KEYS."
        ) from None


class EncryptedBytesField(models.Field):
    def get_internal_type(self) -> str:
        return "BinaryField"

    def get_prep_value(self, value: Any) -> bytes | None:
        return None if value is None else encrypt(bytes(value))

    def from_db_value(self, value: bytes | None, *_: Any) -> Any:
        return None if value is None else decrypt(value)


class EncryptedJSONField(EncryptedBytesField):
    def get_prep_value(self, value: Any) -> bytes | None:
        return None if value is None else encrypt(json.dumps(value, allow_nan=False).encode())

    def from_db_value(self, value: bytes | None, *_: Any) -> Any:
        return None if value is None else json.loads(decrypt(value).decode())
