"""Everything in an account as one ZIP. It is made as it is sent, and never stored."""

import zipfile
from collections.abc import Iterator
from typing import IO, cast

from django.template.loader import render_to_string

from agentlog import personal_data as log
from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agents.account import personal_data as agents
from agents.account.moving import manifest
from athletes import personal_data as athletes
from athletes.models import Athlete
from athletes.ownership import File
from athletes.transactions import atomic_for
from training import personal_data as training

# The quickest, because somebody is waiting.
COMPRESSION = 1


class Outflow:
    """Holds what the ZIP has written, until it is taken."""

    def __init__(self) -> None:
        self.waiting: list[bytes] = []

    def write(self, data: bytes) -> int:
        self.waiting.append(data)
        return len(data)

    def flush(self) -> None:
        pass

    def take(self) -> Iterator[bytes]:
        data, self.waiting = b"".join(self.waiting), []
        if data:
            yield data


def begin(athlete: Athlete, origin: Origin) -> Iterator[bytes]:
    """Records the download at once, and returns its bytes to come."""
    with atomic_for(athlete, origin) as tx:
        summary = "Downloaded everything in your account."
        if origin.actor.role == "operator":
            summary = "Whoever hosts this site made a copy of everything in your account."
            athlete.data_accesses.update_or_create(
                viewer=None,
                subject="a copy of everything",
                day=tx.today,
                defaults={"role": "operator", "with_biometrics": True, "last_at": tx.now},
            )
        tx.log(Kind.ACCOUNT, statement(summary, outcome={"account": "exported"}))
    return _zipped(manifest.after(_files(athlete)))


def _files(athlete: Athlete) -> Iterator[File]:
    yield "README.txt", [render_to_string("privacy/readme.txt").encode()]
    for app in (training, athletes, agents):
        yield from app.export(athlete)
    yield from log.export(athlete.chain, athlete.zone)


def _zipped(files: Iterator[File]) -> Iterator[bytes]:
    outflow = Outflow()
    target = cast(IO[bytes], outflow)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=COMPRESSION) as archive:
        for name, chunks in files:
            with archive.open(name, "w") as member:
                for chunk in chunks:
                    member.write(chunk)
                    yield from outflow.take()
    yield from outflow.take()
