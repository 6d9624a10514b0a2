"""How exports differ by year and language."""

import datetime as dt

import pytest

from tests.training.readers.exports import as_csv, read, values_by_day
from training.readers.records import UnreadableFile, UnrecognisedFile
from training.readers.sports import sport_named


@pytest.mark.parametrize("added", [[], ["Soort", "Begin"]], ids=["older", "newer"])
def test_stravas_weighted_power_is_found_with_or_without_the_columns_added_before_it(added):
    shown = {"Id": 1, "Dag": "6 mei 2021 15:39:08", "Naam": "Rit", "Sport": "Fietsrit", "Over": ""}
    shown |= {"Tijd": 4000, "Afstand": "30,25", "Poging": 95, "Forens": "false"}
    raw = [(f"Kolom {n}", None) for n in range(29)]
    raw[:3] = [("Tijd", 4000), ("Bewogen", 3600), ("Afstand", 30250)]
    raw[18], raw[22] = ("Watt", 190), ("Poging", 95)
    raw += [(heading, None) for heading in added]
    raw += [("Gewogen", 205), ("Aantal", 3600), ("Voorkeur", 1), ("Ervaren", 80), ("Forens", 0)]
    header, row = zip(*shown.items(), *raw, strict=True)

    [ride] = read(as_csv(header, [row])).activities

    assert (ride.average_power, ride.reported_normalized_power) == (190, 205)


@pytest.mark.parametrize(
    ("headings", "heart_rate"),
    [
        ("Medelpuls,Maxpuls", 148),
        ("Keskisyke,Maksimisyke", 148),
        ("Medelkadens,Maxkadens", None),
    ],
)
def test_garmins_heart_rate_is_found_by_place_but_cadence_is_not_taken_for_it(headings, heart_rate):
    [run] = read(
        f"Typ,Dag,Favorit,Namn,Distans,Kalorier,Tid,{headings},Training Stress Score®\n"
        "Löpning,2024-03-01 07:30:00,false,Runda,10.05,650,00:48:00,148,169,0.0\n"
    ).activities
    assert run.average_hr == heart_rate


def test_an_older_garmin_list_leaves_out_the_hours_of_a_short_activity():
    contents = read(
        "Activity Name,Activity Type,Course,Start,Time,Avg HR\n"
        'Long,Running,--,"Sat, 2 Mar 2024 9:20",1:22:47,140\n'
        'Strides,Running,--,"Sun, 3 Mar 2024 9:20",4:30,150\n'
    )
    assert [(run.name, run.moving_s) for run in contents.activities] == [
        ("Long", 4967),
        ("Strides", 270),
    ]


def test_a_time_of_dashes_is_missing_and_needs_no_warning():
    contents = read(
        "Activity Type,Date,Title,Time,Elapsed Time\nRunning,2024-03-01,Easy,00:30:00,--:--:--\n"
    )
    assert ([run.moving_s for run in contents.activities], contents.warnings) == ([1800], [])


@pytest.mark.parametrize(
    "date",
    ["mar., 16 juil. 2024", "Di., 16.07.2024", "terça-feira, 16 de julho de 2024", "Jul. 16, 2024"],
)
def test_a_weekday_in_any_language_may_lead_a_date(date):
    [day] = read(f'date,hrv\n"{date}",50\n').wellness
    assert day.date == dt.date(2024, 7, 16)


@pytest.mark.parametrize(
    ("label", "sport"),
    [
        ("Trail", "running"),
        ("Trail ride", "cycling"),
        ("Trail hike", "hiking"),
        ("Entrenamiento en cinta", "running"),
        ("Entrenamiento con pesas", "strength"),
        ("Entrenamiento", "other"),
        ("Inomhuscykling", "cycling"),
        ("Terränglöpning", "running"),
        ("Gång", "walking"),
    ],
)
def test_a_sport_is_known_by_its_local_and_compound_names(label, sport):
    assert sport_named(label) == sport


def test_garmins_sleep_report_is_read_under_a_translated_title():
    contents = read(
        "Puntuación de sueño 7 días,Puntuación,FC en reposo,Body Battery,Calidad,Duración\n"
        "2024-03-01,80,47,66,Bueno,7h 30min\n2024-03-02,--,--,--,--,--\n"
    )
    assert values_by_day(contents) == {"2024-03-01": {"resting_hr": 47, "sleep_hours": 7.5}}


NIGHT = {"avgOvernightHrv": 43.0, "restingHeartRate": 48}
DAY = {"calendarDate": "2024-03-01"}


@pytest.mark.parametrize(
    "document",
    [
        {"dailySleepDTO": DAY | {"sleepTimeSeconds": 27000}, "sleepLevels": [{"a": 1}]} | NIGHT,
        {"individualStats": [DAY | {"values": NIGHT | {"totalSleepTimeInSeconds": 27000}}]},
    ],
)
def test_garmins_sleep_json_gives_the_heart_values_beside_the_sleep(document):
    night = {"hrv": 43, "resting_hr": 48, "sleep_hours": 7.5}
    assert values_by_day(read(document)) == {"2024-03-01": night}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("{not json", "export"),
        ('{"data": [{"day": 1,', "export"),
        ("[{'day': '2024-03-01'}]", "export"),
        ('oops {"data": []}', "sleep.json"),
    ],
)
def test_json_that_does_not_parse_says_so(text, name):
    with pytest.raises(UnreadableFile, match="JSON is damaged or cut short at line 1"):
        read(text, name)


def test_a_table_is_read_even_if_it_is_named_as_json():
    assert values_by_day(read("date,hrv\n2024-03-01,50", "a.json")) == {"2024-03-01": {"hrv": 50}}


def test_google_fit_without_sleep_says_what_it_lacks():
    with pytest.raises(UnrecognisedFile, match="no sleep or resting heart rate"):
        read("Date,Heart Points,Min heart rate (bpm)\n2024-03-01,40,52\n")


@pytest.mark.parametrize(
    ("scores", "kept"),
    [
        ([6.5, 7, 80, 64, 71], [65, 70, 80, 64, 71]),
        ([6, 7, 80], [60, 70, 80]),
        ([7, 80, 64], [7, 80, 64]),
    ],
)
def test_readiness_from_an_app_with_a_small_scale_is_scaled_in_a_mixed_history(scores, kept):
    rows = [[dt.date(2024, 3, day), score, 27000] for day, score in enumerate(scores, 1)]
    contents = read(as_csv(["date", "readiness", "sleepSecs"], rows))
    assert [d.values["readiness"] for d in contents.wellness if "readiness" in d.values] == kept
    assert len(contents.warnings) == (kept != scores)
