"""Wellness, thresholds and planned workouts from intervals.icu."""

import datetime as dt

import pytest

from agents.planning import workouts
from athletes.models import Measure
from athletes.thresholds import History, set_threshold
from tests.agents.planning.scenes import on, with_season
from tests.agents.services.intervals.days import (
    choose,
    exchange,
    names,
    planned,
    poll,
    the_plan,
    told,
    writes,
)
from tests.fakes.server import Response
from training import mistakes, wellness


def in_force(rider, offset=0):
    history = History(rider.athlete)
    return history.on(rider.day(offset), "cycling") | history.on(rider.day(offset), "running")


def set_ftp(rider, watts):
    set_threshold(rider.athlete, Measure.FTP, watts, rider.day(), rider.origin)


def test_wellness_is_stored_on_our_scales_with_its_source(rider, icu):
    night = {"hrv": 61.5, "restingHR": 48, "sleepSecs": 27000, "readiness": 77, "fatigue": 4}
    doubtful = {"hrv": 0, "restingHR": 48, "tempRestingHR": True, "readiness": 7.5, "injury": 4}
    icu.wellness = [
        {"id": str(rider.day(-2)), "ctl": 40.1, "hrv": None},
        {"id": str(rider.day(-1)), **doubtful},
        {"id": str(rider.day()), "weight": 70, **night},
    ]
    exchange(rider)
    before, day = rider.athlete.wellness.order_by("date")
    assert (day.source, day.request_id) == ("intervals_api", "8f1c-CDG")
    expected = {"hrv": 61.5, "resting_hr": 48, "sleep_hours": 7.5, "readiness": 77, "fatigue": 5}
    assert (day.values, before.values) == (expected, {"injured": True, "readiness": 75})


def pain_after(rider, icu, **record):
    icu.wellness = [{"id": str(rider.day()), **record}]
    poll(rider)
    return wellness.current_symptoms(rider.athlete, rider.day()).pain


@pytest.mark.parametrize("injury", [1, None])
def test_an_injury_changed_there_still_counts_for_its_day(rider, icu, injury):
    assert pain_after(rider, icu, injury=4, hrv=50) == "acute"
    assert pain_after(rider, icu, injury=injury, hrv=60) == "acute"
    assert rider.athlete.wellness.get().values["hrv"] == 60


def test_an_injury_called_a_mistake_stays_away_until_it_is_reported_anew(rider, icu):
    pain_after(rider, icu, injury=4)
    mistakes.withdraw(rider.athlete, rider.day(), "pain:acute", rider.origin)
    assert pain_after(rider, icu, injury=4) == "none"
    assert pain_after(rider, icu, injury=4, hrv=60) == "none"
    assert pain_after(rider, icu, injury=1) == "none"
    assert pain_after(rider, icu, injury=4) == "acute"


def test_days_of_flu_out_of_100_are_not_taken_for_good_ones_out_of_10(rider, icu):
    days = range(-20, 1)
    icu.wellness = [{"id": str(rider.day(n)), "readiness": 60 if n < -4 else 9} for n in days]
    exchange(rider)
    poll(rider)
    assert rider.athlete.wellness.latest("date").values == {"readiness": 9}


def test_without_consent_wellness_is_not_asked_for(rider, icu):
    rider.consent("biometrics", False)
    exchange(rider)
    assert icu.seen("/activities")
    assert not icu.seen("/wellness")


def test_thresholds_and_plans_are_read_only_if_the_athlete_chose_so(rider, icu):
    icu.sport_settings = [{"types": ["Ride"], "ftp": 300}]
    icu.add_event(rider.day(1), "Tempo")
    exchange(rider)
    assert (in_force(rider)["ftp"], the_plan(rider)) == (250, [])


def test_thresholds_count_from_the_day_they_were_read(rider, icu):
    rider.go_to("08:00", 2)
    icu.sport_settings = [
        {"types": ["Run"], "ftp": 380, "lthr": 175, "threshold_pace": 4.0},
        {"types": ["VirtualRide", "Ride"], "ftp": 270, "lthr": 160, "max_hr": 164},
    ]
    choose(rider, read_thresholds=True)
    assert in_force(rider) == {"ftp": 270, "lthr": 160, "max_hr": 164, "pace": 250}
    assert in_force(rider, -1)["ftp"] == 250
    assert told(rider, "FTP read from intervals.icu: 270 W")

    icu.sport_settings[1] |= {"lthr": 170, "max_hr": 190}
    poll(rider)
    assert (in_force(rider)["lthr"], in_force(rider)["max_hr"]) == (170, 190)


def test_an_edit_here_stands_until_the_value_changes_there_afterwards(rider, icu):
    icu.sport_settings = [ride := {"types": ["Ride"], "ftp": 270}]
    choose(rider, read_thresholds=True)
    set_ftp(rider, 260)
    poll(rider)
    assert in_force(rider)["ftp"] == 260

    ride["ftp"] = 275
    set_ftp(rider, 265)
    poll(rider)
    poll(rider)
    assert (in_force(rider)["ftp"], rider.gates().count("own_threshold")) == (265, 1)

    ride["ftp"] = 280
    poll(rider)
    assert in_force(rider)["ftp"] == 280


def test_an_implausible_threshold_is_refused_once(rider, icu):
    icu.sport_settings = [{"types": ["Ride"], "ftp": 2500}]
    choose(rider, read_thresholds=True)
    poll(rider)
    (entry,) = told(rider, "FTP was not taken")
    assert "between 30 W and 700 W" in entry.text()
    assert in_force(rider)["ftp"] == 250


def test_planned_workouts_are_read_and_nothing_is_echoed_either_way(rider, icu):
    planned(rider, 1)
    icu.add_event(rider.day(2), "Sweet spot 3x12", 75, start_date_local=f"{rider.day(2)}T18:00:00")
    icu.add_event(rider.day(3), "Dentist", category="NOTE")
    icu.add_event(rider.day(4), "From another site", external_id="soigneur-0123456789ab-1")
    icu.add_event(rider.day(5), "Hills", None, type="Run", icu_intensity=88)
    icu.add_event(rider.day(20), "Spring classic", 200, category="RACE_B")
    choose(rider, read_plan=True)
    rider.wait(minutes=16)
    kinds = [(1, "vo2max", 60), (2, "sweet_spot", 75), (5, "threshold", 60), (20, "race", 200)]
    assert the_plan(rider) == kinds
    assert (on(rider, 2).time, on(rider, 5).sport) == (dt.time(18), "running")
    assert len(writes(icu)) == len(told(rider, "Followed your plan")) == 1


def test_edits_moves_and_deletions_there_follow(rider, icu):
    event = icu.add_event(rider.day(2), "Tempo")
    choose(rider, read_plan=True)
    event["moving_time"] = 5400
    poll(rider)
    assert the_plan(rider) == [(2, "tempo", 90)]

    for offset in (40, 3):
        event["start_date_local"] = f"{rider.day(offset)}T00:00:00"
        poll(rider)
        assert the_plan(rider) == [(offset, "tempo", 90)]

    icu.events.clear()
    poll(rider)
    assert (the_plan(rider), rider.athlete.workouts.count()) == ([], 1)


def test_an_empty_list_cancels_nothing(rider, icu):
    icu.add_event(rider.day(2), "Tempo")
    choose(rider, read_plan=True)
    icu.fail(Response([]), on="GET .*/events$")
    poll(rider)
    assert the_plan(rider) == [(2, "tempo", 60)]


def test_one_cancelled_here_stays_cancelled_and_stays_there(rider, icu):
    event = icu.add_event(rider.day(2), "Tempo")
    choose(rider, read_plan=True)
    workouts.cancel_workout(rider.athlete, on(rider, 2).pk, rider.origin)
    event["moving_time"] = 5400
    poll(rider)
    assert (the_plan(rider), names(icu)) == ([], ["Tempo"])


def test_an_eased_workout_is_sent_beside_the_athletes_own_until_it_is_undone(rider, icu):
    icu.add_event(rider.day(), "VO2max 5x4", 75)
    choose(rider, read_plan=True)
    rider.slept_badly()
    rider.run()
    change = rider.athlete.changes.get()
    rider.answer(change, "approve")
    rider.wait(minutes=16)
    assert the_plan(rider) == [(0, "recovery", 45)]
    assert [name[:10] for name in names(icu)] == ["VO2max 5x4", "Recovery ·"]

    rider.answer(change, "undo")
    rider.work()
    assert names(icu) == ["VO2max 5x4"]


def test_it_takes_the_place_of_the_coachs_own_session(rider, icu):
    with_season(rider, weeks=4)
    rider.work()
    assert on(rider, 2).by_planner
    icu.add_event(rider.day(2), "Club ride", 120)
    choose(rider, read_plan=True)
    that_day = [
        e["name"] for e in icu.events.values() if str(rider.day(2)) in e["start_date_local"]
    ]
    assert [on(rider, 2).name] == that_day == ["Club ride"]
