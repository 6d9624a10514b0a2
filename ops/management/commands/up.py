import signal
import socket
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.urls import reverse
from django.utils import timezone

from agents.jobs import threads
from athletes import accounts, startup
from config import address, server
from ops.backups import automatic
from ops.demo import folder, story
from ops.management import base
from ops.management.progress import ProgressBar

EVERY_INTERFACE = ("0.0.0.0", "::")


class Command(base.Command):
    help = "Migrate, then serve the site and run the scheduler."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False
        parser.add_argument("--demo", action="store_true", help="with a simulated athlete")
        parser.add_argument("--host", default="127.0.0.1", help="the interface to listen on")
        parser.add_argument("--port", type=int, default=8000)

    def prepare(self) -> None:
        """The database is checked once it has been migrated."""

    def run(self, options: Namespace) -> None:
        if options.demo != settings.DEMO:
            raise CommandError("Start the demo with `up --demo`, and leave SOIGNEUR_DEMO unset.")
        # First, so that a busy port is found before anything slow is done.
        listener = _bind(options.host, options.port)
        _settle_address(options.host, listener.getsockname()[1])
        self._prepare_data()

        site = server.create(listener)
        if not settings.REDIS_URL:
            threads.start()
        if automatic.is_on():
            automatic.start()
        lines = list(_greeting(options.host))
        self.emit({"url": settings.SOIGNEUR_URL, "notes": lines}, lines)
        self.stdout.flush()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        site.run()

    def _prepare_data(self) -> None:
        new_demo = settings.DEMO and folder.clear_if_stale(story.local_today())
        startup.wait_until(startup.check_reachable)
        call_command("migrate", verbosity=0)
        startup.check()
        if new_demo:
            self.stderr.write(f"Coaching a simulated athlete through {story.DAYS} days…", str)
            with ProgressBar(sys.stderr) as bar:
                story.live_through(timezone.now(), bar.show)
            folder.mark_built(story.local_today())


def _bind(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("--port must be between 0 and 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as problem:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {problem.strerror}. See --host and --port."
        ) from None


def _settle_address(host: str, port: int) -> None:
    if not settings.URL_IS_CHOSEN:
        name = "127.0.0.1" if host in EVERY_INTERFACE else f"[{host}]" if ":" in host else host
        settings.SOIGNEUR_URL = url = f"http://{name}:{port}"
        settings.ALLOWED_HOSTS = [address.host_of(url), *address.LOOPBACK_HOSTS]
        settings.CSRF_TRUSTED_ORIGINS = [url]
    address.remember(settings.HOME, settings.SOIGNEUR_URL)


def _greeting(host: str) -> Iterator[str]:
    if host in EVERY_INTERFACE and not settings.URL_IS_CHOSEN:
        yield "Other devices are turned away until SOIGNEUR_URL names the address that they use."
    if settings.REDIS_URL:
        yield "REDIS_URL is set, so calls need `celery -A config beat` and a worker running too."
    if automatic.is_on():
        yield f"Daily backups go to {automatic.folder()}. Copy them, and the keys, elsewhere."
    if settings.MAIL_FOLDER:
        yield f"Mail goes to {settings.MAIL_FOLDER} until EMAIL_URL is set."
    yield f"Soigneur is running at {settings.SOIGNEUR_URL}/ with its data in {settings.HOME}"
    if settings.DEMO:
        yield f"Log in as {story.NAME} with the password {story.PASSWORD}"
    elif token := accounts.invite_first_operator(timezone.now()):
        yield "Make your account with this one-time link:"
        yield settings.SOIGNEUR_URL + reverse("join", args=[token])
