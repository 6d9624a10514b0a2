"""Garmin's lists of activities: the CSV from Garmin Connect, and the JSON in an account export."""

import datetime as dt
import re

from training.dates import DAY_S
from training.readers.tables.cells import BadCell
from training.readers.tables.columns import Column
from training.readers.tables.dates import check_year
from training.readers.tables.numbers import Quantity
from training.readers.tables.times import FRACTION_OF_DAY
from training.readers.vendors.activities import Activities, activities, with_offsets
from training.readers.vendors.layouts import Layout, Places
from training.readers.vendors.measures import METRES, Measure, time_in
from training.readers.vendors.sheet import Sheet

# Distance is left out: it has no unit, and follows both the account's settings and the sport.
LIST_HEADINGS = {
    "sport": "Activity Type | Aktivitätstyp | Type d'activité | Tipo de actividad | "
    "Activiteittype | Tipo di attività | Tipo de atividade",
    "date": "Date | Datum | Fecha | Data | Start",
    "name": "Title | Titel | Titre | Título | Titolo | Activity Name",
    # The timer's time, which is what the activity's own FIT file gives as moving time.
    "timer": "Time | Total Time | Zeit | Gesamtzeit | Durée | Temps | Tiempo | Tijd | Tempo | "
    "Moving Time",
    "elapsed": "Elapsed Time | Verstrichene Zeit | Temps écoulé | Tiempo transcurrido | "
    "Verstreken tijd | Tempo trascorso | Tempo decorrido | Tempo transcorrido | Total tid",
    "hr": "Avg HR | Ø HF | Ø Herzfrequenz | Fréquence cardiaque moyenne | FC moyenne | "
    "Frecuencia cardiaca media | FC media | Gem. HS",
    "power": "Avg Power | Ø Leistung | Puissance moyenne | Potencia media | Gem. vermogen | "
    "Potenza media",
    "np": "Normalized Power® (NP®) | Normalized Power",
    "load": "Training Stress Score® | Training Stress Score® (TSS®)",
    "favourite": "Favorite | Favorit | Favori | Favorito | Favoriet | Preferito",
}
FIRST_COLUMNS = {"sport": 0, "date": 1, "favourite": 2, "name": 3, "timer": 6}
# The average and the maximum come next, unless no activity has them and cadence takes their place.
AVERAGE_HR = 7
HEART_WORD = re.compile(
    r"\b(hr|hf|fc|hs)\b|puls|cardiac|syke|tętno|\btep|srdeč|чсс|пульс|心拍|心率|심박"
)

ARCHIVE_HEADINGS = {
    "id": "activityId",
    "parent": "parentId",
    "date": "startTimeGmt | beginTimestamp",
    "local": "startTimeLocal",
    "sport": "activityType",
    "name": "name",
    "moving": "duration",
    "elapsed": "elapsedDuration",
    "metres": "distance",
    "hr": "avgHr",
    "power": "avgPower",
    "np": "normPower",
    "load": "trainingStressScore",
    "rpe": "workoutRpe",
}
CENTIMETRES = METRES._replace(unit="cm")
RPE_IN_TENTHS = Measure(Quantity(1, 10, units={"tenths": 0.1}), "tenths")


def _by_position(header: list[str]) -> Places:
    """The trademark is never translated, and the first seven columns never move."""
    has_trademark = any(heading.startswith("Training Stress Score®") for heading in header[7:])
    if not has_trademark:
        return {}
    pair = header[AVERAGE_HR : AVERAGE_HR + 2]
    has_heart_rate = all(HEART_WORD.search(heading.lower()) for heading in pair)
    return FIRST_COLUMNS | ({"hr": AVERAGE_HR} if has_heart_rate else {})


def _read_list(sheet: Sheet) -> Activities:
    moving, elapsed = _clock_times(sheet, "timer"), _clock_times(sheet, "elapsed")
    return activities(sheet, sheet.moments(), moving=moving, elapsed=elapsed)


def _clock_times(sheet: Sheet, field: str) -> dict[int, float]:
    """Garmin writes 01:30:00. A bare number is a spreadsheet's fraction of a day, or unknown."""
    column = sheet.column(field)
    seconds = sheet.numbers(field, time_in("mmss" if _drops_zero_hours(column) else "s"))
    for line in list(seconds):
        if FRACTION_OF_DAY.fullmatch(column.values[line]):
            seconds[line] *= DAY_S
        elif not re.search("[:a-z]", column.values[line]):
            sheet.blame(field, line, "is not a time such as 01:30:00")
            del seconds[line]
    return seconds


def _drops_zero_hours(column: Column) -> bool:
    """Older lists write 1:41:16 but 4:30, which is then no number of hours."""
    clocks = [value for value in column.spellings() if value.count(":") == 2]
    has_fractions = any(map(FRACTION_OF_DAY.fullmatch, column.spellings()))
    return bool(clocks) and not has_fractions and not any(c.startswith("0") for c in clocks)


def _read_archive(sheet: Sheet) -> Activities:
    starts, ms = sheet.read("date", _parse_milliseconds), time_in("ms")
    found = activities(sheet, starts, moving=ms, elapsed=ms, metres=CENTIMETRES, rpe=RPE_IN_TENTHS)
    local = sheet.read("local", _parse_milliseconds)
    found = with_offsets(sheet, found, {n: local[n] - starts[n] for n in local.keys() & starts})
    # A triathlon is listed whole and again leg by leg.
    ids, parents = sheet.column("id").values, set(sheet.column("parent").values.values())
    return {line: found[line] for line in found if ids.get(line) not in parents}


def _parse_milliseconds(value: str) -> dt.datetime:
    try:
        start = dt.datetime.fromtimestamp(float(value) // 1000, dt.UTC)
    except (ValueError, OverflowError, OSError):
        raise BadCell("is not a time in milliseconds since 1970") from None
    check_year(start)
    return start


LAYOUTS = (
    Layout(
        "garmin",
        LIST_HEADINGS,
        ("sport", "date", "timer", "favourite name hr load"),
        _read_list,
        unless="minutes | duration | load",
        by_position=_by_position,
    ),
    Layout("garmin", ARCHIVE_HEADINGS, ("id", "date", "sport"), _read_archive),
)
