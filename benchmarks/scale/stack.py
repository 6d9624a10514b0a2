"""PostgreSQL, Redis, beat and workers on loopback, set up as a real site's would be."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.programs import PostgreSQL, Redis, stop, wait_for

ROOT = Path(__file__).resolve().parents[2]


@contextmanager
def site() -> Iterator[None]:
    """Starts the servers, and Django on an empty database. Unlike the tests', it uses fsync."""
    with (
        tempfile.TemporaryDirectory() as home,
        PostgreSQL(fsync="on") as database,
        Redis(home) as broker,
    ):
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "SOIGNEUR_HOME": home,
            "DATABASE_URL": f"{database.url}/postgres",
            "REDIS_URL": broker.url,
            "EMAIL_URL": "",
            "SOIGNEUR_MODEL": "",
            "SOIGNEUR_URL": "http://127.0.0.1:8000",
        }
        import django
        from django.core.management import call_command

        django.setup()
        call_command("migrate", verbosity=0)
        yield


@contextmanager
def program(*arguments: str, ready: str, env: dict[str, str] | None = None) -> Iterator[int]:
    """Yields its process id, once it has printed `ready`."""
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=ROOT,
            env=os.environ | (env or {}),
            stdout=log,
            stderr=log,
        )
        try:
            wait_for(lambda: ready in Path(log.name).read_text() or process.poll() is not None)
            assert process.poll() is None, Path(log.name).read_text()
            yield process.pid
        finally:
            stop(process)
            assert "Traceback" not in (printed := Path(log.name).read_text()), printed[-3000:]


@contextmanager
def celery(
    *lanes: str, beat: bool = True, env: dict[str, str] | None = None
) -> Iterator[list[int]]:
    """One worker with one process for each of `lanes`, and then beat, which ticks at once."""
    from config.celery import app

    app.control.purge()
    command = ("-m", "celery", "-A", "config")
    with ExitStack() as running:
        started = [
            running.enter_context(
                program(
                    *(*command, "worker", "-c", "1", "-Q", queues, "-n", f"worker-{number}"),
                    "--without-mingle",
                    ready="[queues]",
                    env=env,
                )
            )
            for number, queues in enumerate(lanes)
        ]
        wait_for(lambda: len(app.control.ping(limit=len(lanes))) == len(lanes))
        if beat:
            ticking = program(*command, "beat", ready="Configuration", env=env)
            started.append(running.enter_context(ticking))
        yield started


def megabytes(process: int) -> float:
    """Of a process and its children. Pages that they share are counted once."""
    rollup = Path(f"/proc/{process}/smaps_rollup").read_text()
    children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    own = int(rollup.partition("Pss:")[2].split()[0]) / 1024
    return own + sum(megabytes(int(child)) for child in children)


def busy_seconds() -> float:
    """The processor time that the whole machine has used."""
    user, nice, system, _, _, irq, softirq = map(int, Path("/proc/stat").read_text().split()[1:8])
    return (user + nice + system + irq + softirq) / os.sysconf("SC_CLK_TCK")
