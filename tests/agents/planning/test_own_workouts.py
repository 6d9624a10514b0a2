"""A person's own workouts do all that Soigneur's do."""

import datetime as dt

import pytest

from agentlog import verify
from agentlog.reading import OWNER, read
from agents.ability import level_inputs
from agents.planning import selecting
from agents.planning.inputs.levels import logged_levels
from athletes.models import Measure
from athletes.thresholds import set_threshold
from tests.agents.debrief.scenes import debrief_of, ride
from tests.agents.services.google.days import event_of
from tests.agents.services.intervals.days import exchange, told
from tests.web.pages.plans import start_plan
from tests.written import FIVE_BY_FOUR, IN_WATTS, efforts, on_day, to_the_letter
from training import own_workouts, plan
from training.metrics.workouts import Prescription


def new_ftp(rider, watts, offset=0):
    set_threshold(rider.athlete, Measure.FTP, watts, rider.day(offset), rider.origin)
    rider.work()


def let_it_choose(owner, wanted="true"):
    owner.post("/library/choosing/", {"chooses": wanted})


def test_a_new_ftp_changes_what_watts_come_to_from_its_day_on(rider):
    row = rider.write(IN_WATTS)
    done, coming = on_day(rider, IN_WATTS, -1), on_day(rider, IN_WATTS, 2)
    in_percent, before = on_day(rider, offset=4), done.current
    ride(rider, to_the_letter(before), -1)
    rider.go_to("08:00", 1)
    new_ftp(rider, 310)
    for each in (row, done, coming, in_percent):
        each.refresh_from_db()
    assert (done.current, in_percent.revision) == (before, 1)
    assert (before.kind, row.kind, coming.kind) == ("threshold", "tempo", "tempo")
    assert row.load == coming.current.load == pytest.approx(before.load * (250 / 310) ** 2, 0.01)
    assert coming.current.session.steps[1].given.low == 250


def test_a_threshold_that_is_dated_back_leaves_the_day_done(rider):
    workout = on_day(rider, IN_WATTS, -1)
    ride(rider, to_the_letter(workout.current), -1)
    new_ftp(rider, 310, -2)
    workout.refresh_from_db()
    assert plan.is_done(workout)
    assert workout.current.session.steps[1].given.low == 250


def test_intervals_are_marked_against_the_watts_that_were_written(rider):
    watts = to_the_letter(on_day(rider, IN_WATTS, -1).current)
    new_ftp(rider, 265, -1)
    assert (
        debrief_of(ride(rider, watts, -1)).outcome["intervals"]
        == [{"percent": 94, "hit": True}] * 3
    )


def test_each_interval_is_marked_on_the_activitys_page(rider, owner):
    watts = to_the_letter(on_day(rider).current)
    fading = [each if second < 46 * 60 else min(each, 250) for second, each in enumerate(watts)]
    page = owner.get(f"/activities/{ride(rider, fading).pk}/").text
    assert (page.count("115% hit"), page.count("100% missed")) == (4, 1)


def test_a_hard_one_done_well_raises_the_level(rider):
    workout = on_day(rider, "- 15m 60%\n\n7x\n- 4m 115%\n- 4m 50%")
    ride(rider, to_the_letter(workout.current))
    (result,) = level_inputs.history_of(rider.athlete, rider.day())
    assert result.went == "done"
    assert logged_levels(rider.athlete)["cycling"]["vo2max"] > 3


@pytest.mark.parametrize("answers", [["reject"], ["approve", "undo"]])
def test_the_call_takes_repeats_away_and_an_answer_brings_them_back(rider, owner, answers):
    workout = on_day(rider)
    whole = workout.current
    rider.slept(readiness=68)
    rider.run()
    change = rider.athlete.changes.get()
    assert efforts(change.items.get().new) in ([(240, 1.15)] * n for n in (2, 3, 4))
    for answer in answers:
        rider.answer(change, answer)
    workout.refresh_from_db()
    assert (workout.current, workout.current.session) == (whole, whole.session)
    assert not verify.check_and_record(rider.athlete.chain, rider.origin.now).problem
    for entry in rider.athlete.chain.entries.all():
        assert owner.get(f"/log/{entry.pk}/").status_code == 200


def test_it_reaches_intervals_icu_with_no_cue_that_could_be_read_as_a_step(rider, icu):
    on_day(rider, "- Spin 15m 60% 95rpm\n\n5x\n- Hill (2nd gear) 4m 115%\n- 4m 50%", 1)
    exchange(rider)
    (event,) = icu.events.values()
    assert event["moving_time"] == 55 * 60
    assert event["description"].startswith("- Spin 15m 60% 95rpm")
    assert "4m 115%" in event["description"]
    assert "Hill" not in event["description"]
    assert not told(rider, "did not keep")


def test_it_reaches_the_calendar_as_text(rider, google):
    workout = on_day(rider, f"Stay <b>low</b> and calm.\n\n{FIVE_BY_FOUR}", 1, time=dt.time(18))
    rider.work()
    event = google.events[event_of(workout)]
    assert event["summary"] == "VO2max · 60 min: Five by four"
    assert "Stay &lt;b&gt;low&lt;/b&gt; and calm." in event["description"]


def test_the_planner_chooses_from_them_only_if_asked_and_adds_no_load(fit, owner):
    def days():
        return {w.date: w.current for w in plan.workouts(fit.athlete).filter(date__gt=fit.day())}

    start_plan(owner, fit)
    before = days()
    hard = next(each for each in before.values() if each.is_hard and each.kind != "test")
    fit.write(own_workouts.as_text(hard.session), "Like it")
    fit.write("- 60m 64%", "Steady")
    fit.write("- 10m 60%\n\n12x\n- 3m 125%\n- 1m 50%", "Far too hard")
    fit.work()
    assert days() == before

    let_it_choose(owner)
    fit.work()
    after = days()
    assert {each.name for each in after.values() if each.written} == {"Like it", "Steady"}
    assert after.keys() == before.keys()
    for day, each in after.items():
        assert each.kind == before[day].kind
        assert each.load <= before[day].load
        assert each.minutes <= before[day].minutes

    let_it_choose(owner, "false")
    assert not any(each.written for each in days().values())


def test_train_now_offers_one_only_if_asked_and_within_reach(fit, owner):
    def offered():
        entry = selecting.train_now(fit.athlete, 60, "indoors", fit.origin)
        return entry, Prescription(**read(entry, OWNER).outcome["winner"])

    _, usual = offered()
    fit.write(own_workouts.as_text(usual.session), "Mine")
    fit.write("- 10m 60%\n\n2x\n- 23m 104%\n- 2m 50%", "Out of reach")
    assert offered()[1] == usual
    let_it_choose(owner)
    entry, mine = offered()
    assert mine.name == "Mine"
    assert "Out of reach" not in str(read(entry, OWNER).outcome)
    assert "Mine" in owner.get(f"/train-now/{entry.pk}/").text
    assert selecting.adopt(fit.athlete, entry.pk, fit.origin).current == mine


def test_train_now_offers_what_was_written_for_today(fit):
    workout = on_day(fit)
    entry = selecting.train_now(fit.athlete, 60, "indoors", fit.origin)
    assert Prescription(**read(entry, OWNER).outcome["winner"]) == workout.current
