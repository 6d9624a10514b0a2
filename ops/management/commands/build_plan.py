import datetime as dt
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from typing import Any

from agents.planning.goals import COMMITMENT_SPORTS, plan_for
from ops.management import base, console
from ops.management.tables import table
from training import plan
from training.documents import of_workout
from training.events import EVENTS
from training.metrics.races import LONGEST_KM, MOST_CLIMBING_M, SHORTEST_KM
from training.metrics.workouts import MAX_MINUTES
from training.models import PlanSettings
from training.readers.sports import sport_named

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
LONGEST_NAME = 200


class Command(base.Command):
    help = "Set the main goal and the free hours, and plan every day from tomorrow to the goal."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--goal", required=True, type=_date, metavar="DATE")
        parser.add_argument("--hours", required=True, type=_minutes, metavar="MON,…,SUN")
        parser.add_argument("--model", type=_model, choices=PlanSettings.Model.values)
        parser.add_argument("--event", type=str.lower, choices=[*EVENTS], help="it sets the sports")
        parser.add_argument("--goal-time", type=_goal_minutes, metavar="H:MM:SS")
        parser.add_argument("--distance-km", type=_km, metavar="KM")
        parser.add_argument("--climbing-m", type=_metres, metavar="M")
        parser.add_argument(
            "--fixed",
            action="append",
            type=_commitment,
            metavar="DAY,SPORT,MINUTES,NAME",
            help="a weekly commitment, such as 'sat,cycling,180,Club ride'; it may be repeated",
        )

    def run(self, options: Namespace) -> None:
        athlete, origin = base.find_athlete(options.name), base.by_operator()
        settings = {"weekly_minutes": options.hours}
        if options.model:
            settings["model"] = options.model
        race = {
            "event": options.event,
            "minutes": options.goal_time,
            "distance_km": options.distance_km,
            "climbing_m": options.climbing_m,
        }
        # An event is described whole, so that the last one's time and course do not linger.
        if not options.event:
            race = {name: value for name, value in race.items() if value is not None}
        plan_for(athlete, options.goal, settings, origin, race, options.fixed or ())

        today = athlete.day_at(origin.now)
        ahead = plan.workouts(athlete).filter(date__gt=today, date__lte=options.goal)
        rows = [of_workout(workout) for workout in ahead]
        self.emit(rows, table(rows))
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
        minutes = [int(console.number(hours) * 60 + 1e-6) for hours in text.split(",")]
    except (ValueError, OverflowError):
        minutes = []
    if len(minutes) != 7 or "-" in text:
        raise ArgumentTypeError("give seven numbers of hours from Monday, such as 0,1,1.5,1,0,3,2")
    return minutes


def _model(text: str) -> str:
    return text.lower().replace("polarized", "polarised")


def _goal_minutes(text: str) -> float:
    if parts := re.fullmatch(r"([0-9]{1,2}):([0-5][0-9]):([0-5][0-9])", text.strip()):
        hours, minutes, seconds = map(int, parts.groups())
        if 1 <= (whole := 60 * hours + minutes + seconds / 60) <= MAX_MINUTES:
            return whole
    raise ArgumentTypeError(f"{text!r} is not a time such as 3:45:00 or 0:22:00, of up to 24 hours")


def _km(text: str) -> float:
    return _between(text, SHORTEST_KM, LONGEST_KM, "a distance in km")


def _metres(text: str) -> int:
    return round(_between(text, 0, MOST_CLIMBING_M, "a height in metres"))


def _between(text: str, least: float, most: float, what: str) -> float:
    with suppress(ValueError):
        if least <= (value := float(text)) <= most:
            return value
    raise ArgumentTypeError(f"{text!r} is not {what} from {least} to {most}")


def _commitment(text: str) -> dict[str, Any]:
    parts = [part.strip() for part in console.printable(text).split(",", 3)]
    if len(parts) < 4 or not all(parts):
        raise ArgumentTypeError(f"{text!r} is not like 'sat,cycling,180,Club ride'")
    day, sport, minutes, name = parts
    days = [n for n, each in enumerate(WEEKDAYS) if each.startswith(day.lower())]
    if len(days) != 1:
        raise ArgumentTypeError(f"{day!r} is not a day such as mon or sat")
    if sport_named(sport) not in COMMITMENT_SPORTS:
        raise ArgumentTypeError(f"{sport!r} is not one of {', '.join(COMMITMENT_SPORTS)}")
    if len(name) > LONGEST_NAME:
        raise ArgumentTypeError(f"a name can have {LONGEST_NAME} characters at most")
    length = round(_between(minutes, 1, MAX_MINUTES, "a number of minutes"))
    return {"weekday": days[0], "sport": sport_named(sport), "minutes": length, "name": name}
