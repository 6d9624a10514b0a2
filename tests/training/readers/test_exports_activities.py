import datetime as dt

import pytest

from tests.training.readers.exports import EXPORTS, as_csv, read
from training.readers.fit import sports as fit_sports
from training.readers.records import ActivityRecord, WorkoutRecord
from training.readers.sports import sport_named

START = dt.datetime(2022, 5, 29, 15, 53, 35, tzinfo=dt.UTC)
DAY = dt.date(2024, 3, 1)


def strava(headings, date, sport, shown_distance="30.25"):
    """One ride in the current layout, in which only the given headings mean anything."""
    elapsed, distance, effort = headings
    header = ["a", "b", "c", "d", "e", elapsed, distance, "f", effort, "g", elapsed, "h", distance]
    header += [f"column {n}" for n in range(13, 44)]
    header[32] = effort
    row = [1, date, "Hills", sport, "", 4000, shown_distance, 180, 95, "", 4000.0, 3600.0, 30250.0]
    row += [{26: 141.0, 28: 190.0, 32: 95.0, 38: 6.0, 41: 205.0}.get(n) for n in range(13, 44)]
    return as_csv(header, [row])


@pytest.mark.parametrize(
    ("headings", "date", "sport"),
    [
        (("Elapsed Time", "Distance", "Effort"), "May 29, 2022, 3:53:35\u202fPM", "Ride"),
        (("Verstrichene Zeit", "Distanz", "Leistung"), "29.05.2022, 15:53:35", "Radfahrt"),
        (("Temps écoulé", "Distance", "Effort"), "29 mai 2022 à 15:53:35", "Vélo virtuel"),
        (("Tempo", "Distância", "Esforço"), "29 de mai. de 2022, 15:53:35", "Pedalada"),
        (("Время", "Расстояние", "Усилие"), "29 мая 2022 г., 15:53:35", "Заезд"),
        (("Elapsed Time", "Distance", "Effort"), "2022-05-29T17:53:35+02:00", "Gravel Ride"),
    ],
)
def test_strava_is_read_in_any_language(headings, date, sport):
    assert read(strava(headings, date, sport, "30,25")).activities == [
        ActivityRecord(
            "cycling",
            start=START,
            name="Hills",
            moving_s=3600,
            elapsed_s=4000,
            distance_m=30250,
            rpe=6,
            average_power=190,
            reported_normalized_power=205,
            average_hr=141,
        )
    ]


def test_extra_strava_columns_change_nothing():
    export = EXPORTS["strava"]
    header = [*export.header[:3], "With Pet", *export.header[3:], "Tag"]
    rows = [[*row[:3], "false", *row[3:], "x"] for row in export.rows]
    assert read(as_csv(header, rows)) == export.contents


def test_strava_distances_that_changed_places_are_told_apart():
    export = EXPORTS["strava"]
    assert read(as_csv(export.header[::-1], [row[::-1] for row in export.rows])) == export.contents


@pytest.mark.parametrize(
    ("cell", "metres"),
    [("1:30", None), ("12:30", None), ("1:30:00", None), ("2h", None), ("400 m", 400)],
)
def test_a_distance_is_never_read_as_a_duration(cell, metres):
    export = EXPORTS["intervals activities"]
    row = [*export.rows[0]]
    row[export.header.index("distance")] = cell
    contents = read(as_csv(export.header, [row]))
    assert [ride.distance_m for ride in contents.activities] == [metres]
    assert [cell in warning for warning in contents.warnings] == ([] if metres else [True])


def test_a_line_break_in_a_description_does_not_split_the_row():
    contents = read(
        "Activity ID,Activity Date,Activity Type,Activity Description,Elapsed Time,Distance\n"
        '1,"May 29, 2022, 3:53:35 PM",Run,"Windy,\nthen wet",1800,5.02\n'
    )
    # The only distance is the one for display, whose unit is unknown.
    run = ActivityRecord("running", start=START, moving_s=1800, elapsed_s=1800)
    assert (contents.activities, contents.warnings) == ([run], [])


def test_old_and_new_strava_layouts_agree_on_a_ride():
    [old] = read(
        "id,date,name,type,description,elapsed_time,distance,commute,gear,filename\n"
        "1,2022-05-29 15:53:35,Hills,Ride,,4000,30250.0,false,,activities/1.gpx\n"
    ).activities
    [new] = read(
        strava(("Time", "Distance", "Effort"), "May 29, 2022, 3:53:35 PM", "Ride")
    ).activities
    for ride in old, new:
        assert (ride.start, ride.elapsed_s, ride.distance_m) == (START, 4000, 30250)


def test_strava_guessed_watts_and_relative_effort_are_not_taken():
    [ride] = read(
        "Activity Date,Activity Type,Elapsed Time,Relative Effort,Average Watts,"
        "Weighted Average Power\n2022-05-29 15:53:35,Ride,4000,95,120.5,\n"
    ).activities
    assert (ride.average_power, ride.reported_load) == (None, None)


@pytest.mark.parametrize(
    ("header", "sport"),
    [
        ("Activity Type,Date,Favorite,Title,Distance,Calories,Time", "Treadmill Running"),
        ("Activiteittype,Datum,Favoriet,Titel,Afstand,Calorieën,Tijd", "Hardlopen"),
        ("Aktivitätstyp,Datum,Favorit,Titel,Distanz,Kalorien,Zeit", "Laufbandtraining"),
        ("Aktivitetstyp,Datum,Favorit,Namn,Sträcka,Kalorier,Tid", "Löpning"),
    ],
)
@pytest.mark.parametrize("time", ["00:08:51.6", "00:08:51,6", "08:51.6", "0.006153"])
def test_garmin_is_read_in_any_language_and_a_score_of_zero_is_none(header, sport, time):
    row = f'{sport},2024-03-01 07:30:00,false,Strides,"1.80","1,100","{time}","0.0"'
    assert read(f"{header},Training Stress Score®\n{row}\n").activities == [
        ActivityRecord("running", date=DAY, time=dt.time(7, 30), name="Strides", moving_s=532)
    ]


def test_the_garmin_archive_gives_a_triathlon_as_its_legs():
    def entry(number, sport, **more):
        start = START.timestamp() * 1000
        return {"activityId": number, "activityType": sport, "startTimeGmt": start, **more}

    ride = {"duration": 3600400.5, "elapsedDuration": 4e6, "distance": 3025000.0, "avgHr": 141.0}
    ride |= {"trainingStressScore": 80.5, "activityTrainingLoad": 210.0, "workoutRpe": 60}
    entries = [
        entry(1, "multi_sport", duration=9e6),
        entry(2, "transition_v2", parentId=1),
        entry(3, "road_biking", parentId=1, **ride),
    ]
    assert read([{"summarizedActivitiesExport": entries}]).activities == [
        ActivityRecord(
            "cycling",
            start=START,
            moving_s=3600,
            elapsed_s=4000,
            distance_m=30250,
            reported_load=80.5,
            rpe=6,
            average_hr=141,
        )
    ]


def test_half_an_emoji_is_dropped_from_a_name():
    entry = {"activityId": 1, "activityType": "running", "startTimeGmt": 1.7e12, "name": "Go\ud83d"}
    assert read({"summarizedActivitiesExport": [entry]}).activities[0].name == "Go"


def test_intervals_gives_the_instant_where_it_has_one():
    [ride] = read(
        "start_date_local,type,moving_time,start_date\n"
        "2022-05-29T17:53:35,Ride,3600,2022-05-29T15:53:35Z\n"
    ).activities
    assert (ride.start, ride.date) == (START, None)


def trainingpeaks(row):
    return read(f"WorkoutDay,Title,WorkoutType,PlannedDuration,IF,TimeTotalInHours\n{row}\n")


@pytest.mark.parametrize(
    ("cells", "kind", "minutes"),
    [
        ("Feet up,Day Off,,", "rest", 0),
        ("Legs,Strength,0.5,", "strength", 30),
        ("FTP test,Bike,1,", "test", 60),
        ("3x15 Sweet Spot,Bike,1.25,0.7", "sweet_spot", 75),
        ("Pre-race openers,Bike,0.75,", "endurance", 45),
        ("Tuesday,Bike,1,0.88", "threshold", 60),
        ("Spin,Bike,1,0.5", "recovery", 60),
        ("Sunday,Bike,3,", "long", 180),
        ("Tempo,Run,,", "tempo", 75),
    ],
)
def test_a_planned_row_becomes_a_workout_of_the_likely_kind(cells, kind, minutes):
    contents = trainingpeaks(f"2024-03-01,{cells},")
    name, given = cells.split(",")[:2]
    sport = {"Bike": "cycling", "Run": "running", "Strength": "strength"}.get(given, "")
    assert contents.workouts == [WorkoutRecord(DAY, kind, minutes, name=name, sport=sport)]
    assert not contents.activities


def test_neither_a_note_nor_a_damaged_activity_becomes_a_workout():
    contents = trainingpeaks(
        "2024-03-01,Travel,Other,,,\n2024-03-02,Tempo,Bike,1,,soon\n2024-03-03,Tempo,Bike,1,,1.5"
    )
    assert [ride.moving_s for ride in contents.activities] == [5400]
    assert (contents.workouts, contents.skipped) == ([], 2)


@pytest.mark.parametrize(
    ("fit_number", "words"),
    [
        (1, ["Course à pied", "Traillauf", "Carrera", "VirtualRun"]),
        (21, ["EBikeRide", "E-Bike Ride"]),
        (2, ["MTB", "Mountain Biking", "Rennradfahren", "Fietsen"]),
        (5, ["Pool Swim", "lap_swimming", "Zwembad", "Natación en piscina"]),
        (10, ["WeightTraining", "Krafttraining", "Musculation"]),
        (11, ["Walk", "Wandelen"]),
        (12, ["NordicSki", "XC-Ski", "Skilanglauf", "Cross Country Skate Skiing"]),
        (13, ["AlpineSki", "alpineski", "Resort Skiing"]),
        (17, ["Hike", "Randonnée"]),
        (33, ["Ice Skate", "Eislaufen"]),
        (41, ["Kayaking", "StandUpPaddling"]),
    ],
)
def test_sports_have_the_names_that_fit_files_give_them(fit_number, words):
    assert {sport_named(word) for word in words} == {fit_sports.sport_name(fit_number, None)}


def test_a_triathlon_in_one_row_is_multisport():
    assert {sport_named(word) for word in ("Multisport", "Triathlon", "Brick")} == {"multisport"}
