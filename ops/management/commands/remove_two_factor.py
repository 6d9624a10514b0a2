from argparse import ArgumentParser, Namespace

from athletes import two_factor
from ops.management import base


class Command(base.Command):
    help = "Turn off two-factor login for someone who has lost their phone and recovery codes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def run(self, options: Namespace) -> None:
        athlete = base.find_athlete(options.name)
        two_factor.remove(athlete, base.by_operator())
        line = f"{athlete.username} can now log in with their password alone."
        self.emit({"name": athlete.username, "two_factor": False}, [line])
