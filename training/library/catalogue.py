"""Every workout in the library, read once from the data files."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import resources

from training import sports
from training.library import notation
from training.library.intervals import Intervals
from training.library.routines import Routine
from training.library.steps import Session

DATA = resources.files("training.library") / "data"
SPORTS = tuple(each.key for each in sports.SPORTS if (DATA / f"{each.key}.toml").is_file())
EQUIPMENT = {
    "dumbbells": "Dumbbells",
    "barbell": "Barbell, rack and bench",
    "band": "Resistance band",
    "foam_roller": "Foam roller",
}


@dataclass(frozen=True)
class Template:
    # Plans and the log store it, so it is never changed or reused.
    key: str
    name: str
    sport: str
    kind: str
    # Its place in the progression of its sport and kind, from 1.
    level: int
    min_minutes: int
    max_minutes: int
    indoors: bool
    outdoors: bool
    equipment: tuple[str, ...]
    heavy_legs: bool
    # What a mobility workout asks of the body: "floor", "standing", "knees" or "wrists".
    demands: tuple[str, ...]
    purpose: str
    recipe: Intervals | Routine = field(repr=False, compare=False)

    @property
    def family(self) -> str:
        """The key of the library workout that it is, or is a variation of."""
        return self.key.partition("+")[0]

    def fitted(self, minutes: int) -> Session:
        return replace(self.recipe.fitted(60 * minutes), sport=self.sport, purpose=self.purpose)


def _read(name: str, sport: str) -> Iterator[Template]:
    data = tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))
    levels: Counter[str] = Counter()
    for key, own in data["workouts"].items():
        workout = data["defaults"] | own
        levels[workout["kind"]] += 1
        yield Template(
            key=key,
            name=workout["name"],
            sport=sport,
            kind=workout["kind"],
            level=levels[workout["kind"]],
            min_minutes=workout["minutes"][0],
            max_minutes=workout["minutes"][1],
            indoors=workout.get("indoors", True),
            outdoors=workout.get("outdoors", True),
            equipment=tuple(workout.get("equipment", ())),
            heavy_legs=workout.get("heavy_legs", False),
            demands=tuple(workout.get("demands", ())),
            purpose=workout["purpose"],
            recipe=notation.recipe(workout, data["efforts"]),
        )


TEMPLATES = {template.key: template for sport in SPORTS for template in _read(sport, sport)}
STAND_INS = tuple(_read("stand_ins", "mobility"))


@cache
def progression(sport: str, kind: str) -> tuple[Template, ...]:
    """In level order. Empty where the sport has no such kind."""
    return tuple(each for each in TEMPLATES.values() if (each.sport, each.kind) == (sport, kind))
