"""Everything is stored metric, and shown in the athlete's own units."""

from athletes.models import Units

KM_PER_MILE, METRES_PER_FOOT = 1.609344, 0.3048


def km_per_unit(units: str) -> float:
    return KM_PER_MILE if units == Units.IMPERIAL else 1


def distance_unit(units: str) -> str:
    return "mi" if units == Units.IMPERIAL else "km"


def distance(metres: float, units: str) -> str:
    return f"{metres / 1000 / km_per_unit(units):.1f} {distance_unit(units)}"


def metres_per_height_unit(units: str) -> float:
    return METRES_PER_FOOT if units == Units.IMPERIAL else 1


def height(metres: float, units: str) -> str:
    unit = "ft" if units == Units.IMPERIAL else "m"
    return f"{metres / metres_per_height_unit(units):,.0f} {unit}"


def pace(seconds_per_km: float, units: str) -> str:
    minutes, seconds = divmod(round(seconds_per_km * km_per_unit(units)), 60)
    return f"{minutes}:{seconds:02} /{distance_unit(units)}"


def swim_pace(seconds_per_100_m: float) -> str:
    minutes, seconds = divmod(round(seconds_per_100_m), 60)
    return f"{minutes}:{seconds:02} /100 m"
