"""An activity's time in zones, by the thresholds of its day."""

from dataclasses import dataclass

from training.metrics import zones
from training.metrics.heart_rate import heart_rate_each_second
from training.metrics.power import power_each_second
from training.metrics.streams import Streams
from training.metrics.thresholds import Thresholds
from training.metrics.timeline import Seconds
from training.sports import get_sport
from web.formats import clock


@dataclass(frozen=True)
class Row:
    name: str
    limits: str
    time: str
    percent: int


@dataclass(frozen=True)
class Table:
    title: str
    threshold_name: str
    unit: str
    # Without one, there are no rows and the card asks for it.
    threshold: float | None
    rows: list[Row]


def panel(streams: Streams, sport: str, thresholds: Thresholds) -> list[Table]:
    tables = []
    if get_sport(sport).effort == "power" and (watts := power_each_second(streams)) is not None:
        rows = _rows(watts, thresholds.ftp, zones.POWER)
        tables.append(Table("Power zones", "FTP", "W", thresholds.ftp, rows))
    if (bpm := heart_rate_each_second(streams)) is not None:
        rows = _rows(bpm, thresholds.lthr, zones.HEART_RATE)
        tables.append(
            Table("Heart-rate zones", "threshold heart rate", "bpm", thresholds.lthr, rows)
        )
    return tables


def _rows(values: Seconds, threshold: float | None, scheme: zones.Scheme) -> list[Row]:
    spent = zones.time_in_zones(values, threshold, scheme) if threshold else []
    total = sum(zone.seconds for zone in spent)
    return [
        Row(z.name, _limits(z), clock(z.seconds), round(100 * z.seconds / total)) for z in spent
    ]


def _limits(zone: zones.Zone) -> str:
    if zone.highest is None:
        return f"from {zone.lowest}"
    return f"{zone.lowest}–{zone.highest}" if zone.lowest else f"to {zone.highest}"
