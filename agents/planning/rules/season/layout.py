"""Lays a week's sessions on its days, the most important first."""

from agents.planning.rules.season.days import Days, Slot
from agents.planning.rules.season.easy_days import EasyDays
from agents.planning.rules.season.key_days import KeyDays
from agents.planning.rules.season.weeks import WeekSpec
from training.sports import get_sport


def lay_out(days: Days, spec: WeekSpec) -> list[Slot]:
    """With fewer hard sessions, if that is the only way to give each sport its turns."""
    tried = []
    for count in range(len(spec.hard), min(len(spec.hard), 1) - 1, -1):
        days.slots = []
        tried.append((_fill(days, spec, count), -count, days.slots))
        if not tried[-1][0]:
            break
    days.slots = min(tried, key=lambda each: each[:2])[2]
    return days.slots


def _fill(days: Days, spec: WeekSpec, hard_sessions: int) -> int:
    """Returns how many sessions of the sports' fewest found no place."""
    key, easy = KeyDays(days, spec), EasyDays(days, spec)
    in_water = [sport for sport in spec.long if get_sport(sport).under_water]
    is_lifter = days.ledger.inputs.preferences.main_sport == "strength"
    # A taper keeps its intensity above all, and any other week its long sessions.
    key.give_hard(hard_sessions * (spec.type == "taper"))
    for sport in spec.focus.sports:
        if sport in spec.long and sport not in in_water:
            key.give_long(sport)
    key.give_hard(hard_sessions * (spec.type != "taper"))
    if spec.brick:
        key.give_brick()
    for sport in in_water if spec.phase != "race_week" else ():
        easy.give_easy(sport, "long", is_needed=True)
    if is_lifter:
        easy.give_lifts()
    missing = easy.give_fewest()
    if not is_lifter:
        easy.give_lifts()
    easy.give_volume()
    easy.give_recovery()
    return missing if spec.focus.is_multisport else 0
