from argparse import ArgumentParser, Namespace

from django.core.management.base import CommandError

from agents.account import closing
from agents.jobs import closing as job
from athletes import services
from athletes.jobs import JobKind
from athletes.models import Athlete
from ops.management import base


class Command(base.Command):
    help = "Close an account, revoke its tokens and erase all its data. This cannot be undone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--yes", action="store_true", help="confirm that it should be erased")
        parser.add_argument(
            "--last-operator", action="store_true", help="even if no other operator is left"
        )

    def run(self, options: Namespace) -> None:
        athlete = base.find_athlete(options.name)
        name = athlete.username
        if not options.yes:
            raise CommandError(f"This erases all of {name}’s data for good. To do so, add --yes.")
        if not closing.is_closing(athlete):
            try:
                closing.shut(
                    athlete, base.by_operator(), even_if_last_operator=options.last_operator
                )
            except closing.LastOperator as refusal:
                raise CommandError(f"{refusal} To close it anyway, add --last-operator.") from None

        base.run_waiting(athlete, JobKind.DISCONNECT)
        untold = job.untold_services(athlete)
        job.hurry(athlete, base.by_operator().now)
        base.run_waiting(athlete, JobKind.CLOSE_ACCOUNT)

        erased = not Athlete.objects.filter(pk=athlete.pk).exists()
        lines = [f"Closed and erased {name}."]
        if not erased:
            lines = [f"Closed {name}. The scheduler will finish erasing it, or run this again."]
            lines += [f"{services.label(each)} has not answered yet." for each in untold]
        self.emit({"name": name, "erased": erased, "waiting_for": [] if erased else untold}, lines)
