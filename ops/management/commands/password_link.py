from argparse import ArgumentParser, Namespace

from athletes.login import set_password_link
from ops.management import base


class Command(base.Command):
    help = "Print a link at which an athlete can set a new password, for when mail cannot."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def run(self, options: Namespace) -> None:
        athlete = base.find_athlete(options.name)
        link = set_password_link(athlete)
        self.emit({"name": athlete.username, "link": link}, [link])
