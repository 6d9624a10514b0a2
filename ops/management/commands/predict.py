from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils import timezone

from agents.ability import predictions
from agents.planning.inputs import runs
from athletes import startup
from ops.management import base, console
from ops.management.tables import table
from training.events.race_evidence import Basis
from training.metrics.races import EVENTS, clock
from training.readers import race_results
from training.readers.records import UnreadableFile
from training.readers.tables.cells import BadCell, quoted, simplify
from training.readers.tables.columns import Column
from training.readers.tables.numbers import Quantity, number_parser

Row = dict[str, Any]


class Command(base.Command):
    help = "Predict running times from 5k to the marathon, each with an 80% range."

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("name", nargs="?", help="an athlete, as trained today")
        source.add_argument("--race", nargs=2, metavar=("KM", "TIME"), help="TIME is H:MM:SS")
        source.add_argument(
            "--table", type=Path, metavar="FILE", help="a CSV of distance_km,time,weekly_km"
        )
        parser.add_argument("--weekly-km", metavar="N", help="with --race: a typical week")

    def prepare(self) -> None:
        """Only an athlete's name needs the database."""

    def run(self, options: Namespace) -> None:
        if options.race and options.weekly_km is None:
            raise CommandError("--race needs --weekly-km, the distance run in a typical week.")
        if options.weekly_km is not None and not options.race:
            raise CommandError("--weekly-km goes only with --race.")
        if options.table:
            squad = [_rows(basis) for basis in _read(options.table)]
            shown = [{"row": n, **_shown(row)} for n, rows in enumerate(squad, 1) for row in rows]
            self.emit(squad, table(shown))
            return
        if options.race:
            rows = _rows(_typed(*options.race, weekly_km=options.weekly_km))
        else:
            rows = self._for_athlete(options.name)
        self.emit(rows, table([*map(_shown, rows)]))

    def _for_athlete(self, name: str) -> list[Row]:
        startup.check()
        athlete = base.find_athlete(name)
        basis = runs.basis_of(athlete, athlete.day_at(timezone.now()))
        self.warn(predictions.described(basis, athlete) if basis else predictions.NO_EVIDENCE)
        return _rows(basis) if basis else []


def _typed(km: str, time: str, *, weekly_km: str) -> Basis:
    distance = _number("--race", km, race_results.DISTANCE)
    try:
        result = race_results.result_of(distance, time)
    except BadCell as fault:
        raise CommandError(f"--race: {quoted(time)} {fault}.") from None
    return Basis.of(result, _number("--weekly-km", weekly_km, race_results.WEEKLY))


def _number(flag: str, text: str, quantity: Quantity) -> float:
    column = Column(flag, "", {0: text}, {0: simplify(text)})
    try:
        return number_parser(column, quantity, "," if "," in text else ".")(column.values[0])
    except BadCell as fault:
        raise CommandError(f"{flag}: {quoted(text)} {fault}.") from None


def _read(path: Path) -> list[Basis]:
    try:
        return [Basis.of(*row) for row in race_results.read_results(path.read_bytes())]
    except OSError as problem:
        raise CommandError(f"Cannot read {path}: {problem.strerror}.") from None
    except UnreadableFile as problem:
        raise CommandError(console.printable(f"{path}: {problem}")) from None


def _rows(basis: Basis) -> list[Row]:
    return [{"event": event, **basis.predict(km)._asdict()} for event, km in EVENTS.items()]


def _shown(row: Row) -> Row:
    span = f"{clock(row['low'])} to {clock(row['high'])}"
    return {"event": row["event"], "time": clock(row["seconds"]), "80% range": span}
