"""WHOOP's physiological cycles and sleeps, which belong to the day of waking."""

import datetime as dt

from training.readers.tables.dates import Moment
from training.readers.tables.flags import parse_flag
from training.readers.vendors.days import Days, best_of_each_day, wellness
from training.readers.vendors.layouts import Layout, Places
from training.readers.vendors.measures import sleep_in
from training.readers.vendors.sheet import Sheet

# Skin temperature is left out because it is not a deviation.
HEADINGS = {
    "date": "Cycle start time | Startzeit des Zyklus | Hora de inicio del ciclo | "
    "Heure de début du cycle | Hora de início do ciclo",
    "wake": "Wake onset | Beginn des Aufwachens | Inicio de la vigilia | "
    "Premiers signes de réveil | Início da vigília",
    "readiness": "Recovery score % | Erholungswert % | Puntuación de recuperación (%) | "
    "Score de récupération % | Pontuação de recuperação %",
    "resting_hr": "Resting heart rate (bpm) | Ruheherzfrequenz (Schläge pro Minute) | "
    "Frecuencia cardíaca en reposo (lpm) | Fréquence cardiaque au repos (bpm) | "
    "Frequência cardíaca em repouso (bpm)",
    "hrv": "Heart rate variability (ms) | Herzfrequenzvariabilität (ms) | "
    "Variabilidad de la frecuencia cardíaca (ms) | Variabilité de la fréquence cardiaque (ms) | "
    "Variabilidade da frequência cardíaca (ms)",
    "sleep_hours": "Asleep duration (min) | Schlafdauer (Min.) | Duración del sueño (min) | "
    "Durée du sommeil (min) | Duração do sono (min)",
    "nap": "Nap | Nickerchen | Siesta | Sieste | Sesta",
}
CYCLE_COLUMNS = {
    "date": 0,
    "readiness": 3,
    "resting_hr": 4,
    "hrv": 5,
    "wake": 13,
    "sleep_hours": 16,
}
# By position, the units that a header of cycles shows in any language.
CYCLE_UNITS = {3: "%", 5: "(ms)", 7: "%", 14: "%", 16: "(min", 24: "%"}


def _by_position(header: list[str]) -> Places:
    fits = len(header) > max(CYCLE_UNITS) and all(
        unit in header[place].lower() for place, unit in CYCLE_UNITS.items()
    )
    return dict(CYCLE_COLUMNS) if fits else {}


def _read(sheet: Sheet) -> Days:
    starts, wakings = sheet.moments(), sheet.moments("wake")
    dates = {line: _morning_after(start) for line, start in starts.items()}
    dates |= {line: waking.date for line, waking in wakings.items()}
    sleeps = wellness(sheet, dates, sleep_hours=sleep_in("min"))
    naps = sheet.read("nap", parse_flag)
    days = {line: day for line, day in sleeps.items() if not naps.get(line)}
    return best_of_each_day(days, lambda line: (days[line].values.get("sleep_hours", 0),))


def _morning_after(start: Moment) -> dt.date:
    """A cycle starts on falling asleep, before or after midnight."""
    is_evening = start.time is not None and start.time.hour >= 12
    return start.date + dt.timedelta(days=is_evening)


LAYOUTS = (
    Layout("whoop", HEADINGS, ("date", "hrv resting_hr readiness nap"), _read, "", _by_position),
)
