import datetime as dt
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from agents.planning.goals import plan_for
from ops.management import base, documents
from training import plan
from training.documents import of_workout
from training.models import PlanSettings


class Command(base.Command):
    help = "Set the main goal and the free hours, and plan every day from tomorrow to the goal."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--goal", required=True, type=_date, metavar="DATE")
        parser.add_argument("--hours", required=True, type=_minutes, metavar="MON,…,SUN")
        parser.add_argument("--model", type=_model, choices=PlanSettings.Model.values)

    def run(self, options: Namespace) -> None:
        athlete, origin = base.find_athlete(options.name), base.by_operator()
        settings = {"weekly_minutes": options.hours}
        if options.model:
            settings["model"] = options.model
        plan_for(athlete, options.goal, settings, origin)

        today = athlete.day_at(origin.now)
        ahead = plan.workouts(athlete).filter(date__gt=today, date__lte=options.goal)
        rows = [of_workout(workout) for workout in ahead]
        self.emit(rows, documents.table(rows))
        season = plan.season_of(athlete)
        for note in season.notes if season else []:
            self.warn(note)


def _date(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date such as 2027-06-20") from None


def _minutes(text: str) -> list[int]:
    try:
        # Rounded down, so that no workout is a minute over.
        minutes = [int(base.number(hours) * 60 + 1e-6) for hours in text.split(",")]
    except (ValueError, OverflowError):
        minutes = []
    if len(minutes) != 7 or "-" in text:
        raise ArgumentTypeError("give seven numbers of hours from Monday, such as 0,1,1.5,1,0,3,2")
    return minutes


def _model(text: str) -> str:
    return text.lower().replace("polarized", "polarised")
