"""How long a course takes on a bike, from the balance of power against air, road and gravity."""

from collections.abc import Callable

GRAVITY, AIR_DENSITY, ROLLING, DRIVETRAIN, BIKE_KG = 9.81, 1.2, 0.005, 0.97, 9
# A course's profile is not known, so its climbs are taken to be this steep, or as steep as fits.
USUAL_GRADIENT = 0.035
# Everyone pushes harder uphill, and pays for it by resting on the way down.
ON_CLIMBS = 1.06
# In metres a second. Corners and nerve set it, and not power.
FASTEST_DESCENT = 14


def seconds(
    km: float, climbing_m: float, *, watts: float, kg: float, drag: float, is_uphill: bool
) -> float:
    """`drag` is the drag area in m². A course that is not uphill ends where it began."""
    metres = 1000 * km
    if is_uphill:
        return metres / _speed(watts, kg, drag, climbing_m / metres)
    gradient = max(USUAL_GRADIENT, 2 * climbing_m / metres)
    up = climbing_m / gradient
    return (
        up / _speed(ON_CLIMBS * watts, kg, drag, gradient)
        + up / min(_speed(watts, kg, drag, -gradient), FASTEST_DESCENT)
        + (metres - 2 * up) / _speed(watts, kg, drag, 0)
    )


def solve(rising: Callable[[float], float], low: float, high: float) -> float:
    """Where it crosses 0, or else the nearer end."""
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < 0 else (low, middle)
    return (low + high) / 2


def _speed(watts: float, kg: float, drag: float, gradient: float) -> float:
    force, air = (kg + BIKE_KG) * GRAVITY * (gradient + ROLLING), AIR_DENSITY * drag / 2
    return solve(lambda speed: speed * (force + air * speed**2) - DRIVETRAIN * watts, 0.05, 30)
