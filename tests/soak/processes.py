"""Starting the product's commands, killing them, and seeing which jobs they had in hand."""

import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["tests.soak.preloaded"])


class Program:
    """A command, in a process group of its own with whatever children it has."""

    def __init__(self, log, command):
        self.log, self.command = log, command.split()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        self.log.touch()
        self.log_from = self.log.stat().st_size
        self.process = FORKS.Process(target=_run, args=[self.log, self.command])
        self.process.start()

    def kill(self):
        if self.process.is_alive():
            self.process.kill()
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.join()

    def owns(self, pid):
        """False as soon as it is dead, although Celery may take five seconds to reap it."""
        with suppress(FileNotFoundError, ProcessLookupError):
            state, _, group = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:3]
            return state != "Z" and int(group) == self.process.pid
        return False

    def printed(self):
        """Since it was last started."""
        return self.log.read_bytes()[self.log_from :].decode(errors="replace")


def jobs_in_hand(folder):
    """Each as a process id and a kind. Those of a killed process stay for good."""
    names = sorted(mark.name.split() for mark in (folder / "in-hand").iterdir())
    return [(int(pid), kind) for pid, _, kind in names]


def _run(log, command):
    os.setsid()
    with log.open("a") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    sys.argv = command
    if command[0] == "celery":
        from celery.__main__ import main
    else:
        from config.cli import main
    main()
