"""The product as the soak runs it: imported once, so that each restart is only a fork.

Everything in which it differs from a real installation is here.
"""

import gc
import importlib
import os
import pkgutil
import threading
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path

import django
from django.conf import settings
from django.core.mail.backends import smtp
from django.urls import reverse

from tests.soak.clock import Clock

TICK_SECONDS = 2
PACKAGES = ("agentlog", "athletes", "training", "agents", "ops", "web")
JOB = ContextVar("job", default="")


class Mail(smtp.EmailBackend):
    """Names the job in each message, so that repeats can be counted."""

    def send_messages(self, messages):
        for message in messages:
            message.extra_headers["X-Job"] = JOB.get()
        return super().send_messages(messages)


def watched(handler):
    """A file stands for each job in hand. One that outlives its process was interrupted."""

    def run(job, origin):
        name = f"{os.getpid()} {threading.get_ident()} {job.kind}"
        mark = Path(os.environ["SOAK_FOLDER"], "in-hand", name)
        token = JOB.set(str(job.pk))
        mark.touch()
        try:
            handler(job, origin)
        finally:
            mark.unlink()
            JOB.reset(token)

    return run


def prepare():
    Clock().install()
    django.setup()
    settings.SERVICE_TIMEOUT, settings.EMAIL_BACKEND = 2, f"{__name__}.Mail"
    for package in map(importlib.import_module, PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    # The first use compiles every pattern.
    reverse("today")

    from agents.jobs import handlers, threads
    from config import celery

    threads.TICK_SECONDS = threads.POLL_SECONDS = celery.TICK["schedule"] = TICK_SECONDS
    for kind, handler in handlers.HANDLERS.items():
        handlers.HANDLERS[kind] = replace(handler, run=watched(handler.run))
    # Or each fork's first collection would copy all of its parent's memory.
    gc.freeze()


prepare()
