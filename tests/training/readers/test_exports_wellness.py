import datetime as dt

import pytest

from tests.training.readers.exports import as_csv, read, values_by_day
from training.readers.records import UnreadableFile, UnrecognisedFile


def test_the_older_oura_layout_leaves_out_nights_without_the_ring():
    contents = read(
        "date,Total Sleep Time,Sleep Timing,Sleep Timing,Average HRV,Temperature Deviation\n"
        "2024-03-01,27000,1,2,62,0.0\n2024-03-02,None,,,None,\n"
    )
    night = {"hrv": 62, "sleep_hours": 7.5, "temperature": 0}
    assert values_by_day(contents) == {"2024-03-01": night}
    assert (contents.warnings, contents.skipped) == ([], 0)


def test_oura_json_gives_the_long_sleep_and_no_nap():
    def period(day, kind, seconds, hrv, **more):
        return {
            "day": day,
            "type": kind,
            "total_sleep_duration": seconds,
            "average_hrv": hrv,
        } | more

    readiness = {"score": 81, "temperature_deviation": -0.125, "contributors": {"hrv_balance": 9}}
    periods = [
        period("2024-03-01", "long_sleep", 27000, None, lowest_heart_rate=47, readiness=readiness),
        period("2024-03-01", "sleep", 5400, 90),
        period("2024-03-02", "deleted", 30000, 70),
        period("2024-03-03", "sleep", 900, 70),
    ]
    night = {"resting_hr": 47, "sleep_hours": 7.5, "readiness": 81, "temperature": -0.125}
    assert values_by_day(read({"data": periods, "next_token": None})) == {"2024-03-01": night}


def test_oura_daily_readiness_is_read():
    contents = read(
        'id;contributors;day;score;temperature_deviation\na;{"x": 1, "y": 2};2024-03-01;81;0.25\n'
    )
    assert values_by_day(contents) == {"2024-03-01": {"readiness": 81, "temperature": 0.25}}


@pytest.mark.parametrize(
    "header",
    [
        "Startzeit des Zyklus,Ruheherzfrequenz (Schläge pro Minute),Herzfrequenzvariabilität (ms)",
        "Hora de inicio del ciclo,Frecuencia cardíaca en reposo (lpm),"
        "Variabilidad de la frecuencia cardíaca (ms)",
        "Heure de début du cycle,Fréquence cardiaque au repos (bpm),"
        "Variabilité de la fréquence cardiaque (ms)",
        "Hora de início do ciclo,Frequência cardíaca em repouso (bpm),"
        "Variabilidade da frequência cardíaca (ms)",
    ],
)
def test_whoop_cycles_on_either_side_of_midnight_stay_apart(header):
    contents = read(f"{header}\n2024-03-01 23:30:00,48,60\n2024-03-01 00:20:00,50,55\n")
    assert values_by_day(contents) == {
        "2024-03-01": {"resting_hr": 50, "hrv": 55},
        "2024-03-02": {"resting_hr": 48, "hrv": 60},
    }


def test_whoop_in_an_unlisted_language_is_read_by_position():
    units = {3: "%", 5: "(ms)", 7: "%", 14: "%", 16: "(min)", 24: "%"}
    cells = {0: "2024-03-01 23:30:00", 3: 70, 4: 48, 5: 60, 13: "2024-03-02 07:00:00", 16: 450}
    header = [f"colonna {n} {units.get(n, '')}" for n in range(25)]
    night = {"readiness": 70, "resting_hr": 48, "hrv": 60, "sleep_hours": 7.5}
    contents = read(as_csv(header, [[cells.get(n) for n in range(25)]]))
    assert values_by_day(contents) == {"2024-03-02": night}


def test_whoop_naps_are_left_out():
    contents = read(
        "Cycle start time,Wake onset,Asleep duration (min),Nap\n"
        "2024-03-01 23:30:00,2024-03-03 15:00:00,30,true\n"
        "2024-03-01 23:30:00,2024-03-02 07:00:00,450,false\n"
    )
    assert values_by_day(contents) == {"2024-03-02": {"sleep_hours": 7.5}}


def test_intervals_ratings_are_brought_to_our_scales():
    contents = read(
        "date,sleepSecs,soreness,fatigue,injury,readiness,ctl\n"
        "2024-03-03,,,,,,50\n2024-03-02,,3,4,4,7.9,50\n2024-03-01,,1,2,2,8.1,50\n"
    )
    assert values_by_day(contents) == {
        "2024-03-01": {"soreness": 1, "fatigue": 2, "injured": False, "readiness": 81},
        "2024-03-02": {"soreness": 4, "fatigue": 5, "injured": True, "readiness": 79},
    }
    assert "taken to be out of 10" in contents.warnings[0]


def hrv4training(*rows):
    header = "date, time, HR,AVNN,rMSSD,muscle_soreness, fatigue,sickness, daily_message "
    return read("\r".join([header, "", *rows]))


def test_hrv4training_on_android_puts_the_day_before_the_month():
    contents = hrv4training(
        "2020-30-03,,0.0,0.0,0.0,,,not sick,,",
        "2020-02-04,09:42,54.5,1100,57.25,0,7.8,sick,Take it easy, and rest,",
    )
    day = {"hrv": 57.25, "resting_hr": 54.5, "soreness": 1, "fatigue": 4, "sick": True}
    assert (values_by_day(contents), contents.warnings) == ({"2020-04-02": day}, [])


@pytest.mark.parametrize("dates", [("2020-02-04", "2020-03-04"), ("2020-04-02", "2020-04-03")])
def test_a_short_hrv4training_log_says_which_order_it_took(dates):
    contents = hrv4training(*(f"{date},,54,1100,57,,,," for date in dates))
    assert list(values_by_day(contents)) == ["2020-04-02", "2020-04-03"]
    assert "could be read two ways" in contents.warnings[0]


def test_hrv4training_dates_that_a_spreadsheet_half_respelled_are_refused():
    with pytest.raises(UnreadableFile, match="spelled unlike the other dates"):
        hrv4training("2020-30-03,,54,1100,57,,,,", "04.02.2020,,54,1100,57,,,,")


@pytest.mark.parametrize(
    ("name", "today", "dates"),
    [
        ("HRV Status.csv", "2024-06-01", ["2023-12-31", "2024-01-01"]),
        ("HRV Status.csv", "2024-12-31", ["2023-12-31", "2024-01-01"]),
        ("hrv 2022.csv", "2024-06-01", ["2021-12-31", "2022-01-01"]),
    ],
)
def test_garmin_dates_without_a_year_are_the_most_recent_that_fit(name, today, dates):
    text = "Date,Overnight HRV,Baseline,7d Avg\nJan 1,42ms,35ms - 51ms,40ms\nDec 31,44ms,--,--\n"
    contents = read(text, name, dt.date.fromisoformat(today))
    assert values_by_day(contents) == {dates[0]: {"hrv": 44}, dates[1]: {"hrv": 42}}
    assert f"taken to run from {dates[0]} to {dates[1]}" in contents.warnings[0]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Date,Overnight HRV,7d Avg\nMar 1, 2024,42ms,40ms", {"hrv": 42}),
        (",Resting Heart Rate\n2024-03-01,48", {"resting_hr": 48}),
        ("Date,Resting,High\n2024-03-01,48 bpm,150 bpm", {"resting_hr": 48}),
        ("Date,Charged,Drained,High,Low\n2024-03-01,60,55,85,20", {"readiness": 85}),
        (
            "Sleep Score 1 Day,\nDate,2024-03-01\nSleep Duration,7h 30m\n\nSleep Metrics,\n"
            "Resting Heart Rate,48 bpm\nBody Battery Change,+34\nAvg Overnight HRV,42 ms",
            {"sleep_hours": 7.5, "resting_hr": 48, "hrv": 42},
        ),
    ],
)
def test_garmin_reports_are_read(text, values):
    contents = read(text)
    assert (contents.source, values_by_day(contents)) == ("garmin", {"2024-03-01": values})


@pytest.mark.parametrize(
    "text",
    [
        "Date,Avg Score,Avg Duration\nOct 1-7,80,7h 30min\nDec 25-31, 2023,80,7h 1min",
        "Date,Overnight HRV\nOct 8-14,42ms",
        ",Resting Heart Rate\n" + "\n".join(f"2024-03-{day:02},48" for day in range(1, 30, 7)),
    ],
)
def test_weekly_averages_are_refused_by_name(text):
    with pytest.raises(UnreadableFile, match="no daily values") as refusal:
        read(text)
    assert not isinstance(refusal.value, UnrecognisedFile)


BATTERY = [{"bodyBatteryStatType": t, "statsValue": v} for t, v in [("HIGHEST", 85), ("LOWEST", 9)]]


@pytest.mark.parametrize(
    ("envelope", "entry", "values"),
    [
        ("hrvSummary", {"weeklyAvg": 50, "lastNightAvg": 42}, {"hrv": 42}),
        ("", {"metrics": [{"type": "HR", "value": 55}, {"type": "HRV", "value": 42}]}, {"hrv": 42}),
        (
            "",
            {"deepSleepSeconds": 5400, "lightSleepSeconds": 21600, "awakeSleepSeconds": 900},
            {"sleep_hours": 7.5},
        ),
        (
            "",
            {
                "restingHeartRate": 50,
                "currentDayRestingHeartRate": 48,
                "bodyBattery": {"bodyBatteryStatList": BATTERY},
            },
            {"resting_hr": 48, "readiness": 85},
        ),
    ],
)
def test_garmin_json_is_read(envelope, entry, values):
    entry = {"calendarDate": "2024-03-01", **entry}
    contents = read({envelope: entry} if envelope else [{"retro": False}, entry])
    assert (contents.source, values_by_day(contents)) == ("garmin", {"2024-03-01": values})
    assert not contents.warnings


def test_a_bad_value_in_json_is_named_by_its_entry():
    contents = read([{"calendarDate": f"2024-03-0{n}", "lastNightAvg": 200 * n} for n in (1, 2)])
    assert contents.warnings == ['Entry 2, lastNightAvg: "400" is outside 0.1 to 250 ms.']


def test_one_day_from_google_fit_takes_its_date_from_its_name():
    text = (
        "Start time,End time,Light sleeping duration (ms),Deep sleeping duration (ms)\n"
        "00:00:00.000+01:00,00:15:00.000+01:00,899000,1000\n"
        "00:15:00.000+01:00,00:30:00.000+01:00,,900000\n"
    )
    contents = read(text, "Takeout/Fit/Daily activity metrics/2024-03-01.csv")
    assert values_by_day(contents) == {"2024-03-01": {"sleep_hours": 0.5}}
    assert "taken from the file's name" in contents.warnings[0]
    with pytest.raises(UnreadableFile, match="has no date"):
        read(text, "day.csv")


def test_trainingpeaks_metrics_give_one_value_of_each_type_a_day():
    readings = [
        ("19:00", "HRV", 30),
        ("07:00", "HRV", 61.5),
        ("00:00", "Pulse", 98),
        ("07:00", "Pulse", 48),
        ("07:00", "Sleep Hours", 7.5),
        ("00:00", "Body Battery", "Min : 20 / Max : 85 / Avg : 50"),
        ("00:00", "Notes", "Slept well"),
    ]
    rows = [[f"2024-03-01 {time}:00", kind, value] for time, kind, value in readings]
    contents = read(as_csv(["Timestamp", "Type", "Value"], rows))
    day = {"hrv": 61.5, "resting_hr": 48, "sleep_hours": 7.5, "readiness": 85}
    assert (values_by_day(contents), contents.warnings) == ({"2024-03-01": day}, [])
