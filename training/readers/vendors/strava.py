"""The activities.csv of a Strava archive, whose dates are in UTC."""

import re
from dataclasses import replace

from training.readers.vendors.activities import Activities, activities
from training.readers.vendors.layouts import Layout, Places, heading_key
from training.readers.vendors.measures import METRES
from training.readers.vendors.sheet import Sheet

HEADINGS = {
    "date": "Activity Date | Aktivitätsdatum | Date de l'activité | Fecha de la actividad | "
    "Data dell'attività | Data da atividade | Datum van activiteit",
    "name": "Activity Name | Name der Aktivität | Nom de l'activité | Nombre de la actividad | "
    "Nome attività | Nome da atividade | Naam activiteit",
    "sport": "Activity Type | Aktivitätsart | Type d'activité | Tipo de actividad | "
    "Tipo attività | Tipo de atividade | Activiteitstype",
    "elapsed": "Elapsed Time | Verstrichene Zeit | Temps écoulé | Tiempo transcurrido | "
    "Tempo complessivo | Tempo decorrido | Verstreken tijd",
    "moving": "Moving Time | Bewegungszeit | Durée de déplacement | Tiempo en movimiento",
    # As pandas renames the second "Distance". The first is in the units of display.
    "metres": "Distance.1",
    "hr": "Average Heart Rate | Durchschnittliche Herzfrequenz | Fréquence cardiaque moyenne",
    "power": "Average Watts | Durchschnittliche Watt",
    "np": "Weighted Average Power | Gewichtete durchschnittliche Leistung",
    "rpe": "Perceived Exertion | Gefühlte Anstrengung",
    "load": "Training Load | Trainingsbelastung | Charge d'entraînement | "
    "Carga de entrenamiento | Carico di allenamento | Carga de treinamento | Trainingsbelasting",
}
HEADINGS_UNTIL_2019 = {
    "date": "date",
    "name": "name",
    "sport": "type",
    "elapsed": "elapsed_time",
    "metres": "distance",
    "commute": "commute",
    "file": "filename",
}
DISTANCE = {"distance", "distanz", "distancia", "distanza", "afstand"}

# In every language, the columns for display come first and a block of raw values follows.
FIRST_COLUMNS = {"date": 1, "name": 2, "sport": 3, "elapsed": 5}
ELAPSED_FOR_DISPLAY, DISTANCE_FOR_DISPLAY = 5, 6
RAW_START = {"moving": 1, "metres": 2}
RAW_REST = {"hr": 16, "power": 18, "rpe": 28, "np": 31}
RAW_RELATIVE_EFFORT = 22
# Older exports lack "Type" and "Start Time", which brings what follows two columns forward.
OLDER_RAW_REST = RAW_REST | {"np": 29}
OLDER_RAW_COMMUTE = 33


def _by_position(header: list[str]) -> Places:
    keys = [heading_key(heading) for heading in header] if len(set(header)) < len(header) else []
    distances = [place for place, key in enumerate(keys) if key in DISTANCE]
    places = dict(zip(("shown", "metres"), distances, strict=True)) if len(distances) == 2 else {}
    if raw := _start_of_raw_values(keys):
        offsets = RAW_START | _later_offsets(keys[:raw], keys[raw:])
        places |= FIRST_COLUMNS | {field: raw + offset for field, offset in offsets.items()}
    return places


def _later_offsets(shown: list[str], raw: list[str]) -> Places:
    """Relative Effort and Commute are repeated too, and show how many columns come before them."""
    repeated = {offset for offset, key in enumerate(raw) if key and key in shown}
    if RAW_RELATIVE_EFFORT not in repeated:
        return {}
    return OLDER_RAW_REST if OLDER_RAW_COMMUTE in repeated else RAW_REST


def _start_of_raw_values(keys: list[str]) -> int | None:
    shown = keys[ELAPSED_FOR_DISPLAY : DISTANCE_FOR_DISPLAY + 1]
    # A row of data repeats itself too, but in numbers.
    if len(set(shown)) == 2 and all(key.isalpha() for key in shown):
        for place in range(DISTANCE_FOR_DISPLAY + 1, len(keys) - 2):
            if [keys[place], keys[place + 2]] == shown:
                return place
    return None


def _field_in_metres(sheet: Sheet) -> str:
    """If the two distances were moved about, the one in metres still has more whole digits."""
    shown, raw = sheet.column("shown").values, sheet.column("metres").values
    lead = sum(_whole_digits(raw[line]) - _whole_digits(shown[line]) for line in raw.keys() & shown)
    return "metres" if lead >= 0 else "shown"


def _whole_digits(number: str) -> int:
    return len(re.split(r"\D", number)[0])


def _read(sheet: Sheet) -> Activities:
    metres = sheet.numbers(_field_in_metres(sheet), METRES)
    found = activities(sheet, sheet.starts("date"), metres=metres)
    if "np" not in sheet.columns:
        return found
    # Without a power meter there is no weighted power, and the watts are Strava's guess.
    return {
        line: ride if ride.reported_normalized_power else replace(ride, average_power=None)
        for line, ride in found.items()
    }


LAYOUTS = (
    Layout(
        "strava", HEADINGS, ("date", "sport", "elapsed moving"), _read, by_position=_by_position
    ),
    Layout("strava", HEADINGS_UNTIL_2019, ("date", "sport", "elapsed", "commute file"), _read),
)
