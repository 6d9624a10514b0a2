from argparse import ArgumentParser, Namespace

from django.core.management.base import CommandError

from agents.phrases import counted
from agents.services.calendar import reading
from athletes.clients.errors import ServiceError
from ops.management import base


class Command(base.Command):
    help = "Read when an athlete is busy from an iCalendar address, now and from then on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("address", help="https://, http:// or webcal://")

    def run(self, options: Namespace) -> None:
        athlete = base.find_athlete(options.name)
        try:
            events = reading.add(athlete, options.address.strip(), {}, base.by_operator())
        except ServiceError as problem:
            raise CommandError(f"{problem} The calendar was not added.") from None
        line = f"Added the calendar. It has {counted(events, 'busy event')} in the next 14 days."
        self.emit({"events": events}, [line])
