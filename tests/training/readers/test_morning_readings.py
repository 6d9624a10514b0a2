"""Elite HRV, HRV4Training's decimal commas, and scores out of ten."""

import pytest

from tests.training.readers.exports import read, values_by_day
from training.readers.readiness import out_of_100
from training.readers.records import UnreadableFile

ELITE = "Member,Date,Datetime,Type,HRV,lnRmssd,Rmssd,Sdnn,Score,Balance,HRV CV,HR\n"
HRV4TRAINING = (
    "date, time, HR,AVNN,rMSSD,HRV4T_Recovery_Points, fatigue,sickness,note, latitude, longitude,"
    " temperature, humidity, daily_message \n"
)


def elite(time="06:40", kind="readiness", rmssd=50.0, member="A"):
    return f"{member},2026-03-01,2026-03-01 {time}:00,{kind},60,3.9,{rmssd},70.0,8,PS,4.0,49.0\n"


@pytest.mark.parametrize(
    "file",
    [
        ELITE + elite(),
        ELITE + elite("09:00", rmssd=30) + elite() + elite("05:00", "open", 12),
        "Member,Type,Position,Date Time Start,HRV,Morning Readiness,HR,lnRmssd,Rmssd,Sdnn\n"
        "A,readiness,Sitting,2026-03-01 06:40:00,60,8,49,3.9,50,70\n",
    ],
)
def test_elite_hrv_gives_the_mornings_rmssd_and_never_its_own_score(file):
    morning = {"hrv": 50, "hrv_sdnn": 70, "resting_hr": 49, "readiness": 80}
    assert values_by_day(read(file)) == {"2026-03-01": morning}


def test_elite_hrv_without_its_rmssd_does_not_pass_for_a_plain_csv():
    with pytest.raises(UnreadableFile, match="Elite HRV"):
        read("Member,Date,Type,HRV,Balance\nA,2026-03-01,readiness,60,PS\n")


def test_a_teams_readings_are_not_taken_for_one_athletes():
    with pytest.raises(UnreadableFile, match="several members"):
        read(ELITE + elite() + elite(member="B"))


def test_an_own_sheet_that_works_out_the_logarithm_stays_a_plain_csv():
    assert read("date,rmssd,lnRmssd,HRV CV,sleep_hours\n2026-03-01,50,3.9,4,7\n").source == "csv"


def test_hrv4training_with_decimal_commas_in_position_and_weather():
    contents = read(
        HRV4TRAINING
        + "2026-14-03,07:10,48.0,1250.0,80.0,10.4,2.5,not sick,,48,85,2,35,12,5,60.0,Go on,\n"
        + "2026-15-03,07:05,50.0,1200.0,70.0,8.3,,,,-33,9,18,4,21,5,60,0,,\n"
    )
    assert values_by_day(contents) == {
        "2026-03-14": {"hrv": 80, "resting_hr": 48, "readiness": 100, "fatigue": 2, "sick": False},
        "2026-03-15": {"hrv": 70, "resting_hr": 50, "readiness": 83},
    }
    assert contents.warnings == []


@pytest.mark.parametrize("values", ["48,5,1250,0,80,0,8,5,2,5", "48.5,1250.0,80.0,8,5,2,5"])
def test_a_decimal_comma_among_the_values_that_are_read_still_sets_the_row_aside(values):
    contents = read(
        HRV4TRAINING
        + f"2026-14-03,07:10,{values},not sick,,48,85,2,35,12,5,60,0,\n"
        + "2026-15-03,07:05,50.0,1200.0,70.0,8.3,,,,,,,,\n"
    )
    assert (list(values_by_day(contents)), contents.skipped) == (["2026-03-15"], 1)


@pytest.mark.parametrize(
    "scores, expected",
    [
        ([8, 6, 10], [80, 60, 100]),
        ([7.9, 10.6], [79, 100]),
        ([70, 60, 9, 4, 11, 55], [70, 60, 9, 4, 11, 55]),
        ([60, 55, 7.5, 8], [60, 55, 75, 80]),
        ([*[60] * 9, *[8] * 7], [*[60] * 9, *[80] * 7]),
    ],
)
def test_a_scale_is_told_from_the_days_around_it(scores, expected):
    assert list(out_of_100(dict(enumerate(scores))).values()) == expected


@pytest.mark.parametrize(
    "heading, cell, stored",
    [
        *(("readiness", "7", 70), ("readiness", "7/10", 70), ("Readiness (1-10)", "7", 70)),
        *(("readiness", "7%", 7), ("readiness (0-100)", "7", 7), ("readiness", "70", 70)),
    ],
)
def test_a_plain_csv_may_state_its_scale(heading, cell, stored):
    contents = read(f"date,{heading}\n2026-03-01,{cell}\n")
    assert values_by_day(contents) == {"2026-03-01": {"readiness": stored}}
    assert bool(contents.warnings) == ((heading, cell) == ("readiness", "7"))
