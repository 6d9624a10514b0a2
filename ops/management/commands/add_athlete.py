from argparse import ArgumentParser, Namespace

from django.db import transaction

from agents.account.onboarding import onboard
from athletes.accounts import create_account
from athletes.login import set_password_link
from athletes.models import Measure, Mode
from ops.management import base, console


class Command(base.Command):
    help = (
        "Create an account and print its set-password link. This records consent to biometrics, "
        "and to automatic changes with --mode auto, so ask the athlete first."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--email", default="")
        parser.add_argument("--timezone", default="UTC", help="such as Europe/Paris")
        parser.add_argument("--ftp", type=console.number, help="in watts")
        parser.add_argument("--lthr", type=console.number, help="threshold heart rate")
        parser.add_argument("--starting-fitness", type=console.number)
        # A new account has no coach to supervise it.
        modes = [mode for mode in Mode.values if mode != Mode.SUPERVISED]
        parser.add_argument("--mode", choices=modes, default=Mode.PREVIEW.value)
        parser.add_argument("--operator", action="store_true", help="may invite others")

    def run(self, options: Namespace) -> None:
        with transaction.atomic():
            athlete = create_account(options.name, email=options.email, operator=options.operator)
            onboard(
                athlete,
                {name: getattr(options, name) for name in ("timezone", "starting_fitness", "mode")},
                {Measure.FTP: options.ftp, Measure.LTHR: options.lthr},
                base.by_operator(),
                biometrics=True,
            )
        link = set_password_link(athlete)
        lines = [f"Created {athlete.username}. They can set a password at:", link]
        self.emit({"name": athlete.username, "link": link}, lines)
