"""Every workout in the library, read once from the data files."""

import math
import tomllib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import resources
from typing import Protocol

from training import sports
from training.library import notation
from training.library.notation import Table
from training.library.steps import Session
from training.library.swims import USUAL_PACE, Swim
from training.sports import CYCLING

DATA = resources.files("training.library") / "data"
SPORTS = tuple(each.key for each in sports.SPORTS if (DATA / f"{each.key}.toml").is_file())
EQUIPMENT = {
    "dumbbells": "Dumbbells",
    "barbell": "Barbell, rack and bench",
    "band": "Resistance band",
    "foam_roller": "Foam roller",
}
# The RPE of a race effort, by its zone.
RACE_RPE = ((2, 3), (3, 4), (5, 6), (7, 8), (8, 9))
# Below these percentages of threshold, a race effort is of a gentler kind than its series.
GENTLER_KINDS = {CYCLING: ((87, "tempo"), (93, "sweet_spot"))}


class Recipe(Protocol):
    def fitted(self, seconds: int) -> Session: ...


@dataclass(frozen=True)
class Template:
    # Plans and the log store it, so it is never changed or reused.
    key: str
    name: str
    sport: str
    kind: str
    # Its place in its series, or else in the progression of its sport and kind, from 1.
    level: int
    min_minutes: int
    max_minutes: int
    purpose: str
    recipe: Recipe = field(repr=False, compare=False)
    indoors: bool = True
    outdoors: bool = True
    equipment: tuple[str, ...] = ()
    heavy_legs: bool = False
    # What a mobility workout asks of the body: "floor", "standing", "knees" or "wrists".
    demands: tuple[str, ...] = ()
    # The work for an event that it belongs to, if any.
    series: str = ""
    # The least, the usual and the most percent of threshold, where its series has a race pace.
    race_percent: tuple[int, ...] = ()
    # The seconds for 100 m that a swim was fitted to, if they are the swimmer's own.
    swim_pace: int | None = None

    @property
    def family(self) -> str:
        """The key of the library workout that it is, or is a variation of."""
        return self.key.partition("+")[0]

    def fitted(self, minutes: int) -> Session:
        return replace(self.recipe.fitted(60 * minutes), sport=self.sport, purpose=self.purpose)


def _written_out(workouts: Table) -> Iterator[tuple[str, Table]]:
    """One with `stages` is a series: a workout for each, whose figures fill in its {braces}."""
    for key, own in workouts.items():
        if "stages" not in own:
            yield key, own
        for stage in own.get("stages", ()):
            exercises = [
                (name, stage["sets"], reps.format(**stage), each_set.format(**stage))
                for name, reps, each_set in own["exercises"]
            ]
            name = f"{own['name']}, {stage['name']}"
            filled = {"name": name, "minutes": stage["minutes"], "exercises": exercises}
            yield f"{key}_{stage['sets']}x{stage['reps']}", own | filled | {"series": key}


def _read(name: str, sport: str) -> Iterator[tuple[str, Table]]:
    data = tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))
    levels: Counter[str] = Counter()
    for key, own in _written_out(data["workouts"]):
        workout = data["defaults"] | data.get("series", {}).get(own.get("series"), {}) | own
        group = workout.get("series", workout["kind"])
        levels[group] += 1
        yield key, workout | {"sport": sport, "level": levels[group], "efforts": data["efforts"]}


def build(key: str, workout: Table, race: int | None = None, pace: int | None = None) -> Template:
    """From its entry in a data file, at a race effort in percent and at a swimmer's pace."""
    sport, kind, efforts = workout["sport"], workout["kind"], workout["efforts"]
    if "race_percent" in workout:
        race = race or workout["race_percent"][1]
        percent = min(race, workout.get("race_most", race))
        efforts = efforts | {"race": _race_effort(sport, percent)}
        if kind == "threshold":
            kind = next((each for top, each in GENTLER_KINDS.get(sport, ()) if race < top), kind)
    recipe = notation.recipe(workout, efforts, pace or USUAL_PACE)
    least, most = workout["minutes"]
    if isinstance(recipe, Swim):
        # A slower swimmer needs longer for the same sets.
        least = max(least, 5 * math.ceil(recipe.whole_s / 300))
    return Template(
        key=key,
        name=workout["name"],
        sport=sport,
        kind=kind,
        level=workout["level"],
        min_minutes=least,
        max_minutes=max(least, most),
        purpose=workout["purpose"],
        recipe=recipe,
        indoors=workout.get("indoors", True),
        outdoors=workout.get("outdoors", True),
        equipment=tuple(workout.get("equipment", ())),
        heavy_legs=workout.get("heavy_legs", False),
        demands=tuple(workout.get("demands", ())),
        series=workout.get("series", ""),
        race_percent=tuple(workout.get("race_percent", ())),
        swim_pace=pace,
    )


def _race_effort(sport: str, percent: int) -> Table:
    described = sports.get_sport(sport)
    label, spread = ("Race power", 2) if described.effort == "power" else ("Race pace", 1)
    rpe = RACE_RPE[bisect_left(described.zone_tops, percent / 100)]
    return {"label": label, "percent": (percent - spread, percent + spread), "rpe": rpe}


ENTRIES = {key: workout for sport in SPORTS for key, workout in _read(sport, sport)}
TEMPLATES = {key: build(key, workout) for key, workout in ENTRIES.items()}
STAND_INS = tuple(build(*entry) for entry in _read("stand_ins", "mobility"))


@cache
def progression(sport: str, kind: str) -> tuple[Template, ...]:
    """In level order. Empty where the sport has no such kind."""
    return tuple(
        each
        for each in TEMPLATES.values()
        if (each.sport, each.kind) == (sport, kind) and not each.series
    )


@cache
def series(name: str) -> tuple[Template, ...]:
    """Easiest first. Empty where there is no such series."""
    return tuple(each for each in TEMPLATES.values() if name and each.series == name)
