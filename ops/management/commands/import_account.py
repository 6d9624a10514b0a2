from argparse import ArgumentParser, Namespace
from pathlib import Path

from agents.account.moving import importing, settling
from athletes.login import set_password_link
from ops.management import base


class Command(base.Command):
    help = "Make an account from the ZIP of export_account, and print its set-password link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("--name", help="in place of the one that it had")
        parser.add_argument("--email", help="in place of the one that it had")

    def run(self, options: Namespace) -> None:
        imported = importing.import_account(
            options.path, base.by_operator(), name=options.name, email=options.email
        )
        for line in (*imported.warnings, settling.NOT_CARRIED, settling.ASKED_AGAIN):
            self.warn(line)
        name, link = imported.athlete.username, set_password_link(imported.athlete)
        lines = [f"Imported {name}. They can set a password at:", link]
        self.emit({"name": name, "link": link}, lines)
