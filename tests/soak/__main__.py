"""python -m tests.soak {celery,single} --kills 200. See benchmarks/README.md."""

import argparse
import os
import shutil
import signal
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import django
from django.conf import settings

from tests.fakes.server import Outside
from tests.programs import mail_server
from tests.soak.clock import Clock
from tests.soak.sites import SITES

# Nothing else is inherited, so no setting can point the soak at a real service.
INHERITED = ("PATH", "HOME", "LANG", "TMPDIR")


def parse():
    parser = argparse.ArgumentParser(prog="python -m tests.soak")
    parser.add_argument("site", choices=SITES)
    parser.add_argument("--kills", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--deadline", type=int, help="in seconds; 400 and 6 a kill unless given")
    parser.add_argument("--no-mount", dest="mount", action="store_false", help="use no tmpfs")
    return parser.parse_args()


def soak_in(folder, stack, options):
    """Returns the breaches."""
    for name in set(os.environ) - set(INHERITED):
        del os.environ[name]
    (folder / "in-hand").mkdir()
    site = SITES[options.site](folder, stack, options)
    mail, outside = stack.enter_context(mail_server()), stack.enter_context(closing(Outside()))
    os.environ.update(site.env | outside.env, EMAIL_URL=mail.url, SOAK_FOLDER=str(folder))
    os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", SOIGNEUR_OFFER_GARMIN="true")
    clock = Clock()
    clock.install()
    django.setup()
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

    from tests.rider import NOW
    from tests.soak import report
    from tests.soak.services import Services
    from tests.soak.soak import Soak

    services = Services(outside, mail)
    os.environ.update(outside.keys)
    clock.move_to(NOW)
    site.start()
    soak = Soak(site, clock, services, options.seed)
    print(f"{site.title}. Seed {options.seed}.", flush=True)
    soak.run(options.kills)
    for name, value in report.summary(soak).items():
        print(f"{name:>12}  {value}")
    return report.breaches(soak) + outside.errors


def main():
    options, began = parse(), time.monotonic()
    folder = Path(tempfile.mkdtemp(prefix="soigneur-soak-"))
    for number in (signal.SIGALRM, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(f"Out of time. The logs are in {folder}"))
    signal.alarm(options.deadline or 400 + 6 * options.kills)
    with ExitStack() as stack:
        breaches = soak_in(folder, stack, options)
        signal.alarm(0)
    print(f"{'seconds':>12}  {time.monotonic() - began:.0f}\n{'breaches':>12}  {len(breaches)}")
    if breaches:
        sys.exit("\n".join([*breaches, f"The logs are in {folder}"]))
    shutil.rmtree(folder)


main()
