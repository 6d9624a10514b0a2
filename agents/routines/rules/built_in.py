"""The routine that needs no search."""

from collections.abc import Collection

from agents.routines.rules.wishes import Wish
from training.library import STAND_INS, Template, progression


def built_in(wish: Wish, planned: str, disliked: Collection[str] = ()) -> Template:
    """The planned template, by its key, if that suits. Otherwise the gentlest that does."""
    is_mobility = wish.sport == "mobility"
    library = progression(wish.sport, "mobility" if is_mobility else "recovery")
    options = [each for each in (*library, *STAND_INS * is_mobility) if _suits(each, wish)]
    return min(
        options,
        key=lambda each: (
            each.key != planned,
            each.key in disliked,
            not each.min_minutes <= wish.minutes <= each.max_minutes,
        ),
    )


def _suits(template: Template, wish: Wish) -> bool:
    return (
        set(template.equipment) <= set(wish.equipment)
        and wish.ruled_out.isdisjoint(template.demands)
        and (template.outdoors or wish.place != "outdoors")
    )
