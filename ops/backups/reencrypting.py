"""One pass over everything that is encrypted, putting it under the newest key."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field

from allauth.mfa.models import Authenticator
from django.apps import apps
from django.db import connection, transaction
from django.db.models import BinaryField, ExpressionWrapper, F, Model, Value

from agentlog import triggers
from agentlog.models import EntryContent
from config import keyring
from config.encryption import EncryptedBytesField, decrypt, encrypt, key_of
from config.pacing import Pace

SLICE = 200
# In an authenticator's JSON: an app's secret, and the seed of the recovery codes.
TWO_FACTOR_SECRETS = ("secret", "seed")


@dataclass
class Pass:
    # Values that were under an older key, and those of them that nobody else changed first.
    found: int = 0
    rewritten: int = 0
    unreadable: list[str] = field(default_factory=list)

    def renew(self, ciphertext: bytes, where: str) -> bytes | None:
        """The same value under the newest key, if it needs that."""
        key = key_of(ciphertext) if isinstance(ciphertext, bytes | memoryview) else None
        if key is None:
            self.unreadable.append(where)
        if key in (None, keyring.in_use()[0]):
            return None
        self.found += 1
        return encrypt(decrypt(ciphertext))


def columns() -> Iterator[tuple[type[Model], str]]:
    yield EntryContent, "ciphertext"
    for model in apps.get_models():
        for column in model._meta.local_concrete_fields:
            if isinstance(column, EncryptedBytesField):
                yield model, column.name


def sweep() -> Pass:
    done = Pass()
    for model, name in columns():
        _sweep_column(model, name, done)
    for pk in list(Authenticator.objects.values_list("pk", flat=True)):
        _renew_authenticator(pk, done)
    return done


def _sweep_column(model: type[Model], name: str, done: Pass) -> None:
    rows = model._base_manager.annotate(raw=ExpressionWrapper(F(name), BinaryField()))
    remaining = ordered = rows.filter(raw__isnull=False).order_by("pk").values_list("pk", "raw")
    pace = Pace()
    while batch := list(remaining[:SLICE]):
        remaining = ordered.filter(pk__gt=batch[-1][0])
        changes = [
            (pk, old, new)
            for pk, old in batch
            if (new := done.renew(old, f"{model._meta.label}.{name} in row {pk}"))
        ]
        if not changes:
            continue
        with pace, _writing(model):
            for pk, old, new in changes:
                # Only if it is still as it was read, so that nobody's write is undone.
                unchanged = rows.filter(pk=pk, raw=old)
                done.rewritten += unchanged.update(**{name: Value(new, BinaryField())})


def _writing(model: type[Model]) -> AbstractContextManager[None]:
    if model is EntryContent:
        return triggers.content_rewritable()
    # On PostgreSQL each row commits alone, since holding several could deadlock with a change.
    return transaction.atomic() if connection.vendor == "sqlite" else nullcontext()


@transaction.atomic
def _renew_authenticator(pk: int, done: Pass) -> None:
    for authenticator in Authenticator.objects.select_for_update().filter(pk=pk):
        data = authenticator.data
        for name in filter(data.__contains__, TWO_FACTOR_SECRETS):
            if new := done.renew(data[name].encode(), f"mfa.Authenticator.data in row {pk}"):
                data[name] = new.decode()
                authenticator.save(update_fields=["data"])
                done.rewritten += 1
