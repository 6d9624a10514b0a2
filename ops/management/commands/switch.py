from argparse import ArgumentParser, Namespace

from django.core.management.base import CommandError
from django.utils import timezone

from agentlog.content import Actor, Origin
from athletes import switches
from athletes.models import Athlete, SwitchChange
from ops.management import base
from ops.management.tables import table


class Command(base.Command):
    help = "Show the site's switches, or move one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", choices=switches.SWITCHES)
        parser.add_argument("state", nargs="?", choices=switches.State.values)
        parser.add_argument("--by", metavar="OPERATOR", help="whose name to record")

    def run(self, options: Namespace) -> None:
        if options.state:
            origin = Origin(Actor("operator", _operator_id(options.by)), "command", timezone.now())
            switches.move(options.name, options.state, origin)
        rows = [
            {"name": switch.name, "state": state.value, **_last_change(switch.name)}
            for switch, state in switches.current_states()
            if options.name in (None, switch.name)
        ]
        self.emit(rows, table(rows))


def _operator_id(name: str | None) -> int | None:
    if name is None:
        return None
    if not (operator := Athlete.objects.filter(is_staff=True, username__iexact=name).first()):
        raise CommandError(f"There is no operator called {name!r}.")
    return operator.pk


def _last_change(name: str) -> dict[str, str | None]:
    change = SwitchChange.objects.filter(name=name).order_by("pk").last()
    return {
        "changed_at": change.at.isoformat(timespec="seconds") if change else None,
        "changed_by": change.by.username if change and change.by else None,
    }
