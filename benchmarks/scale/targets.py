"""Printing a figure beside its target."""

import time

BEGAN = time.perf_counter()
MISSED: list[str] = []


def check(what: str, figure: float, *, at_most: float = float("inf"), at_least: float = 0) -> None:
    target = f"at least {at_least}" if at_least else f"at most {at_most}"
    is_met = at_least <= figure <= at_most
    print(f"{'met   ' if is_met else 'MISSED'} {what}: {figure:.2f} ({target})", flush=True)
    if not is_met:
        MISSED.append(what)
