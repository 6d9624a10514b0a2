from dataclasses import replace

import pytest

from training.library import targets
from training.library.scale import rescaled
from training.library.steps import from_json, to_json
from training.library.text import read, write
from training.library.written import UnreadableWorkout
from training.metrics.thresholds import Thresholds
from training.metrics.workouts import Prescription

OWN = Thresholds(ftp=250, lthr=170, max_hr=200, pace=240, swim_pace=100)
VO2 = [(600, 0.5, 0.75), *[(180, 1.15, 1.15), (120, 0.5, 0.5)] * 4, (300, 0.5, 0.5)]


def figures(written):
    return [(step.seconds, step.low, step.high) for step in written.session.steps]


@pytest.mark.parametrize(
    ("line", "sport", "seconds", "low", "high"),
    [
        ("5m30s 60% 90rpm", "", 330, 0.6, 0.6),
        ("1h2m30s 95-105%", "", 3750, 0.95, 1.05),
        ("1h30 60%", "", 5400, 0.6, 0.6),
        ("1m30 60%", "", 90, 0.6, 0.6),
        ("1,5h 62,5%", "", 5400, 0.625, 0.625),
        ("1'30\" 95%–105%", "", 90, 0.95, 1.05),
        ("5′ 220w", "", 300, 0.88, 0.88),
        ("10 min @ 200-250 W", "", 600, 0.8, 1.0),
        ("1 hr 30 min at 65% of FTP", "", 5400, 0.65, 0.65),
        ("10m 60% power=3s hidepower", "", 600, 0.6, 0.6),
        ("10m Z2", "", 600, 0.56, 0.75),
        ("10m Z3-Z4", "", 600, 0.76, 1.05),
        ("Z2 45m", "", 2700, 0.56, 0.75),
        ("Interval 2 5m 105% (263W)", "", 300, 1.05, 1.05),
        ("VO2 3m 115%", "", 180, 1.15, 1.15),
        ("10m 94% LTHR", "", 600, 0.9, 0.9),
        ("10m 85% HR", "running", 600, 1.0, 1.0),
        ("10m Z2 HR", "running", 600, 0.73, 0.85),
        ("10m 78-82% Pace", "", 600, 0.78, 0.82),
        ("2km 5:00/km Pace", "", 600, 0.8, 0.8),
        ("1mi 100% Pace", "", 386, 1, 1),
        ("1,000mtr 4:00-5:00/km Pace", "", 267, 0.8, 1),
        ("5k pace 4m 105% Pace", "", 240, 1.05, 1.05),
        ("10m 85% (of max HR)", "running", 600, 1.0, 1.0),
        ("10m 94% threshold heart rate", "", 600, 0.9, 0.9),
        ("10m easy (50%)", "", 600, 0.5, 0.5),
        ("5m – 60%", "", 300, 0.6, 0.6),
        ("1.000mtr 8:00 min/mile", "", 298, 0.8047, 0.8047),
        ("40min 110% Pace", "", 2400, 1.1, 1.1),
        ("500mtr 2:05/100m Pace", "", 625, 0.8, 0.8),
    ],
)
def test_it_reads_each_length_and_target(line, sport, seconds, low, high):
    written = read(f"- {line}", sport, OWN)
    assert figures(written) == [(seconds, low, high)]
    assert written.notes == ()
    assert read(write(written.session), "", OWN).session.steps == written.session.steps


@pytest.mark.parametrize(
    "text",
    [
        "Warmup\n- 10m ramp 50-75%\n\nMain set 4x\n- 3m 115%\n- 2m 50%\n\nCooldown\n- 5m 50%",
        "\ufeff- 10m Ramp 50%-75%\r\n\r\n4×\r\n- 3m 115%\r\n- 2m 50%\r\n\r\n- 5m 50%\r\n",
        "Warmup\n- 10m ramp 50-75%\nMain set x4\n- 3m 115%\n- 2m 50%\nCooldown\n- 5m 50%",
        "10m ramp 50-75%\n\n4x\n3m 115%\n2m 50%\n\n5m 50%",
        "- 10m ramp 50-75%\n- 4x\n  - 3m 115%\n  - 2m 50%\n- 5m 50%",
        "```\n# VO2 4x3\n\n## Warm-up (10 min)\n\n* **10 min** ramp 50–75% FTP\n\n---\n"
        "**Main Set (4×):**\n\n• 3\xa0min @ 115%\n• 2 min @ 50%, easy\n\n### Cool-down\n"
        "1. 5 min 50%\n\nNotes:\n- Drink often\n```",
        "Sure! Do it 2x a week:\n\n- 10m from 50% to 75%\n\nFour rounds\n- 3m 115%\n- 2m 50%\n\n"
        "- 5m 50%\n\nTips:\n- If tired, ride 20m at 60% instead",
        "VO2 4x3\n- 10m 50→75%\n\nMain set 4x (20 min)\n- 3m 115%\n- 2m 50%\n\n- 5m 50%",
        "We will ride it 4 times.\n\n- 10m ramp 50-75%\n\n4*\n- 3m 115%\n- 2m 50%\n\n- 5m 50%",
        "Warmup\n- 10m ramp 50-75%\n\nRepeat 4 times:\n– 3m 115%\n– 2m 50%\n\n– 5m 50%",
    ],
)
def test_it_reads_text_as_people_paste_it(text):
    written = read(text)
    assert figures(written) == VO2
    roles = [step.role for step in written.session.steps]
    assert roles == ["warmup", *["work", "recovery"] * 4, "cooldown"]
    assert (written.sport, written.kind, written.minutes) == ("cycling", "vo2max", 35)


def test_it_keeps_the_name_the_cues_and_the_remarks():
    written = read("Tuesday 3x10\nEat first.\n\n- Spin <b>up</b> 10m 60% 90-100rpm, seated")
    (step,) = written.session.steps
    assert (written.name, written.session.purpose) == ("Tuesday 3x10", "Eat first.")
    assert (step.label, step.cadence) == ("Spin <b>up</b> seated", (90, 100))


def test_a_ramp_runs_the_way_that_it_is_written_in_any_role():
    session = read("- 5m ramp 75-50%\n- 5m ramp down 90-110%\n\nCooldown\n- 5m ramp 40-60%").session
    assert [(s.start, s.end) for s in session.steps] == [(0.75, 0.5), (1.1, 0.9), (0.4, 0.6)]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("- 10m 60%\n- hard", 2, "needs a length"),
        ("- 10m 75", 1, "“75” is not understood"),
        ("- 5m 100% 3m 50%", 1, "two lengths"),
        ("- 5m 100% (3m easy)", 1, "two lengths"),
        ("- 5m 100% 250w", 1, "one target"),
        ("- 10-15m 60%", 1, "one length"),
        ("- 1 1/2h 60%", 1, "length"),
        ("- 5m -60%", 1, "not understood"),
        ("- 5m 60% MMP", 1, "not understood"),
        ("- 5m 0.75%", 1, "not a target"),
        ("- 5m 3.5 W/kg", 1, "not a target"),
        ("- 5m FTP+10w", 1, "not a target"),
        ("- 5m 10% above FTP", 1, "not a target"),
        ("- 5m 90% of 5k pace", 1, "not a target"),
        ("- 8% hill 3m", 1, "not a target"),
        ("- HR 10m 75%", 1, "after the target"),
        ("- 80m strides", 1, "means minutes"),
        ("- 5m 100%\n- 2m 50%\nRepeat 4 times\n- 5m 50%", 3, "above its steps"),
        ("- 5m 100%\n- 2m 50%\nx4\n\n- 5m 50%", 3, "above its steps"),
        ("Main set 3-4x\n- 5m 100%", 1, "one whole number"),
        ("Main set 2x20\n- 20m 100%\n- 5m 50%", 1, "line of its own"),
        ("4 intervals\n- 5m 100%\n- 2m 50%", 1, "line of its own"),
        ("Monday\n- 1h 60%\n\nTuesday\n- 20m 90%", 4, "one workout"),
        ("- 4x5m 100%", 1, "line of its own"),
        ("- 5m 100% x4", 1, "line of its own"),
        ("- 10m 60%\n\nMain set: 3 x 10 min\n\nCooldown\n- 5m 50%", 3, "step"),
        ("Warm up 10 min easy\n\n4x\n- 5m 100%", 1, "step"),
        ("- 400m Z5 Pace", 1, "means minutes"),
        ("- 10m ramp 60%", 1, "two ends"),
        ("- 10m Z9", 1, "from 1 to 7"),
        ("- 10m 5000%", 1, "at most"),
        ("- 0m 50%", 1, "more than nothing"),
        ("3x\n4x\n- 1m 100%", 2, "do not nest"),
        ("3x\n- 5m 90%\n  4x\n  - 1m 100%", 3, "do not nest"),
        ("- 10m 60%\n\n4x", 3, "no steps below"),
        ("4x\n\n- 3m 110%\n\n- 2m 50%", 1, "no blank line"),
        ("4x\n- 3m 110%\n- Cooldown 5m 50%", 3, "blank line"),
        ("4x\n- 3m 110%\nthen\n- 2m 50%", 3, "repeat over"),
        ("0x\n- 3m 110%", 1, "from 1 to 100"),
        ("101x\n- 1m 110%", 1, "from 1 to 100"),
        ("100x\n" + "- 10s 110%\n" * 6, 1, "500 steps"),
        ("- 20h 50%\n- 5h 50%", 2, "24 hours"),
        ("- 10m 80% Pace\n- 5m 200w", 2, "Watts are for rides"),
        ("- 20s 100%", None, "at least a minute"),
        ("Just words", None, "no steps"),
    ],
)
def test_a_refusal_names_its_line_and_cause(text, line, cause):
    with pytest.raises(UnreadableWorkout, match=cause) as refused:
        read(text)
    assert refused.value.line == line


@pytest.mark.parametrize(
    "text",
    ["- 1m 50%\n" * 11_000, "\n" * 99_000, "- 1m " + "1" * 990, "x" * 200_000, "a\n" * 49_000],
    ids=len,
)
def test_it_refuses_oversized_text(text):
    with pytest.raises(UnreadableWorkout):
        read(text)


def test_it_says_what_it_assumed_and_gives_back_what_was_written():
    ride, run = read("- 10m 220w"), read("- 2km 5:00-4:50/km Pace\n- 1mi Z2 HR")
    assert ride.notes == ("Watts are measured against an assumed FTP of 200 W.",)
    assert "assumed threshold pace of 5:00/km" in run.notes[0]
    assert "10m 220w" in write(ride.session)
    assert "2km 5:00-4:50/km Pace" in write(run.session)
    assert "1mi Z2 HR" in write(run.session)
    assert targets(ride.session.steps[0], "cycling", OWN).power == "220 W"
    assert targets(run.session.steps[0], "running", OWN).pace == "5:00–4:50 /km"
    assert rescaled(ride.session, OWN).steps[0].low == 0.88


def test_a_step_by_heart_rate_has_no_other_target():
    aim = targets(read("- 1m 90-100% LTHR").session.steps[0], "cycling", OWN)
    assert (aim.power, aim.heart_rate) == (None, "153–170 bpm")


def test_a_step_with_no_target_is_by_feel():
    written = read("- 20m freeride\n- Sprint 15s freeride\n- 5m easy")
    assert [(s.by_feel, s.low) for s in written.session.steps] == [
        (True, 0.65),
        (True, 2),
        (True, 0.6),
    ]
    assert written.notes == ("Line 3 has no target, so it is done by feel.",)


@pytest.mark.parametrize(
    ("main", "kind"),
    [
        ("- 30m 50%", "recovery"),
        ("- 30m 60%", "endurance"),
        ("- 3h 68%", "long"),
        ("2x\n- 20m 82%\n- 5m 50%", "tempo"),
        ("3x\n- 12m 88-94%\n- 4m 50%", "sweet_spot"),
        ("2x\n- 20m 98%\n- 5m 50%", "threshold"),
        ("9x\n- 2m 92%\n- 1m 108%", "threshold"),
        ("20x\n- 30s 120%\n- 15s 50%", "vo2max"),
        ("16x\n- 30s 130%\n- 20s 40%", "vo2max"),
        ("8x\n- 20s 170%\n- 10s 40%", "anaerobic"),
        ("8x\n- 1m 145%\n- 3m 50%", "anaerobic"),
        ("6x\n- 10s 220%\n- 4m 55%", "sprint"),
        ("- All out 20m freeride", "test"),
        ("\n".join(f"- 1m {percent}%" for percent in range(52, 170, 6)), "test"),
        ("- 20m ramp 60-180%", "test"),
        ("- 40m Z2 Pace\n\n6x\n- Strides 20s\n- 1m 65% Pace", "endurance"),
        ("6x\n- 800mtr 108% Pace\n- 400mtr 65% Pace", "vo2max"),
    ],
)
def test_the_kind_is_what_a_coach_would_call_it(main, kind):
    assert read(f"Warmup\n- 10m 45%\n\n{main}\n\nCooldown\n- 10m 40%").kind == kind


def test_with_no_ftp_a_strong_riders_watts_are_not_taken_for_sprints():
    written = read("- 10m 180w\n\n2x\n- 20m 330w\n- 5m 160w")
    assert written.notes == ("Watts are measured against an assumed FTP of 370 W.",)
    assert written.kind == "sweet_spot"
    assert rescaled(written.session, Thresholds()) == written.session
    assert rescaled(written.session, Thresholds(ftp=330)).steps[1].low == 1


def test_it_warns_of_targets_that_nobody_could_hold():
    assert read("- 1h 200%").notes == (
        "Nobody could finish it as written, so its load of 400 is too high.",
    )
    assert read("- 1h 110%").notes == read("- 2m 200%").notes == ()


@pytest.mark.parametrize(
    "cue",
    ["#hills", "# go", "4× hard", "½ way", "Last \uff15 min", "3*", "- _ hidepower", "\ufdfa" * 99],
)
def test_no_cue_costs_a_step(cue):
    session = read("- 10m 60%\n- 5m 90%").session
    cued = session.with_steps(replace(step, label=cue) for step in session.steps)
    assert figures(read(write(cued))) == [(600, 0.6, 0.6), (300, 0.9, 0.9)]


def test_a_step_that_begins_with_a_hash_is_no_heading():
    assert figures(read("- 10m 60%\n- #1 hill 5m 90%")) == [(600, 0.6, 0.6), (300, 0.9, 0.9)]


def test_standing_still_has_no_pace():
    steps = read("- 1m 0% Pace\n- 5m 0-80% Pace").session.steps
    assert [targets(step, "running", OWN).pace for step in steps] == [None, "5:00 /km"]


def test_it_folds_repeats():
    text = "Warmup\n- Spin 10m 60%\n\nMain set 4x\n- On 3m 115%\n- Off 2m 50%\n"
    assert write(read(text).session) == text


def test_a_workout_keeps_stored_steps_that_round_to_its_minutes():
    written = read("- 10m20s 220w 90rpm\n- 5m ramp 70-50%")
    stored = from_json(to_json(written.session))
    assert Prescription("tempo", written.minutes, stored=stored).session == written.session
    assert Prescription("tempo", written.minutes + 1, stored=stored).session is None
