"""A library workout at one athlete's race pace, or fitted to how fast they swim."""

import re
from functools import lru_cache

from training.library.catalogue import ENTRIES, TEMPLATES, Template, build
from training.sports import get_sport

# The race effort in percent, and the seconds for 100 m: "swim_race_pace_4x200+r95+p110".
KEY = re.compile(r"(\w+)(?:\+r([1-9]\d{1,2}))?(?:\+p([1-9]\d{1,2}))?")
FASTEST_SWIM_PACE, SLOWEST_SWIM_PACE = 50, 300


def paced(
    template: Template, *, race_effort: float | None = None, swim_pace: float | None = None
) -> Template:
    """`race_effort` is a fraction of threshold, and `swim_pace` is threshold seconds for 100 m."""
    race = pace = None
    if template.family not in ENTRIES:
        return template
    if template.race_percent and race_effort:
        least, _, most = template.race_percent
        race = min(max(round(100 * race_effort), least), most)
    if get_sport(template.sport).under_water and swim_pace:
        pace = min(max(round(swim_pace), FASTEST_SWIM_PACE), SLOWEST_SWIM_PACE)
    return _built(template.family, race, pace) if race or pace else template


def paced_like(template: Template, other: str) -> Template:
    """At the paces that another workout's key gives."""
    if not (match := KEY.fullmatch(other)):
        return template
    race, pace = (int(each or 0) for each in match.groups()[1:])
    return paced(template, race_effort=race / 100, swim_pace=pace)


def find_paced(key: str) -> Template | None:
    base = TEMPLATES.get(key.partition("+")[0])
    found = base and paced_like(base, key)
    return found if found and found.key == key else None


@lru_cache(maxsize=4096)
def _built(family: str, race: int | None, pace: int | None) -> Template:
    key = family + (f"+r{race}" if race else "") + (f"+p{pace}" if pace else "")
    return build(key, ENTRIES[family], race, pace)
