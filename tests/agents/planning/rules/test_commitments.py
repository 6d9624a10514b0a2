"""Weeks are built round what the athlete does anyway."""

import datetime as dt
from dataclasses import replace

from agents.planning.rules.season.inputs import Availability, Commitment
from tests.agents.planning.rules.athletes import day, racer
from tests.agents.planning.rules.ridden import Ridden, week_from
from training.prescribing import as_it_comes

HOURS = (0, 90, 60, 90, 0, 330, 120)
CLUB = Commitment(5, as_it_comes("cycling", "long", 180, "Club ride", 0.72), dt.time(9))
TRACK = Commitment(2, as_it_comes("running", "threshold", 60, "Track", 0.9), dt.time(19))


def cyclist(*commitments):
    inputs = racer("gran_fondo", 20, HOURS, 420, cycling=(0, 60, 0, 60, 0, 175, 60))
    return replace(inputs, commitments=commitments)


def test_the_club_ride_is_every_saturdays_and_is_ridden_on_from_as_the_event_nears():
    ridden = Ridden(cyclist(CLUB))
    saturdays = [ridden.season.days[n].sessions for n in range(5, 133, 7)]
    assert {(each[0].workout, each[0].time, each[0].protected) for each in saturdays} == {
        (CLUB.workout, CLUB.time, True)
    }
    assert {each[1].time for each in saturdays if len(each) > 1} == {dt.time(12)}
    assert 255 <= max(sum(e.workout.minutes for e in each) for each in saturdays) <= 330
    assert ridden.season.reach[0].is_within


def test_it_is_left_out_on_the_eve_of_the_race_and_on_holiday():
    away = Availability(HOURS, dict.fromkeys(week_from(day(14)), 0))
    ridden = Ridden(replace(cyclist(CLUB), availability=away))
    assert CLUB.workout not in ridden.on([day(19), day(138)])


def test_a_track_night_is_one_of_the_weeks_hard_sessions():
    inputs = racer("10k", 16, (60,) * 6 + (120,), running=(0, 45, 60, 0, 45, 0, 75))
    ridden = Ridden(replace(inputs, commitments=(TRACK,)))
    for monday in ridden.mondays("loading"):
        hard = [date.weekday() for date in week_from(monday) if ridden.is_hard(date)]
        assert 2 in hard
        assert len(hard) <= 2
        assert not {1, 3} & set(hard)


def test_one_that_is_too_much_for_a_newcomer_is_cut_short_and_the_plan_says_so():
    inputs = racer("10k", 16, (60,) * 7, running=(0, 0, 25, 0, 0, 0, 25))
    ridden = Ridden(replace(inputs, commitments=(TRACK,)))
    assert [w.minutes for w in ridden.on([day(2), day(9)])] == [30, 35]
    assert ridden.says("Track is cut short")


def test_a_commute_shares_its_days_hours():
    commute = Commitment(1, as_it_comes("cycling", "endurance", 30, "Commute", 0.6), dt.time(8))
    sessions = Ridden(cyclist(commute)).season.days[1].sessions
    assert sessions[0].workout.name == "Commute"
    assert sum(each.workout.minutes for each in sessions) <= 90


def test_commitments_that_leave_no_rest_or_crowd_hard_days_are_named():
    daily = [replace(CLUB, weekday=n, workout=replace(CLUB.workout, minutes=30)) for n in range(7)]
    assert Ridden(cyclist(*daily)).says("without a rest day")
    chain_gang = as_it_comes("cycling", "threshold", 60, "Chain gang", 0.85)
    both = Ridden(cyclist(Commitment(1, chain_gang), Commitment(2, chain_gang)))
    assert both.says("hard days next to each other")
