import io
from xml.etree import ElementTree

import fitdecode
import pytest

from training.library import TEMPLATES, session, text
from training.library.files import FORMATS, NotExportable, available, workout_file
from training.metrics.thresholds import Thresholds

KNOWN = Thresholds(ftp=250, lthr=170, pace=300)
FIT_SPORTS = {
    "cycling": "cycling",
    "running": "running",
    "swimming": "swimming",
    "strength": "training",
    "mobility": "training",
}
RIDES = [key for key, template in TEMPLATES.items() if template.sport == "cycling"]


def exported(fmt, key="ride_tempo_2x20", minutes=60, thresholds=KNOWN, name="Tempo"):
    return workout_file(fmt, name, session(key, minutes), thresholds)


def decoded(data):
    reader = fitdecode.FitReader(
        io.BytesIO(data),
        check_crc=fitdecode.CrcCheck.RAISE,
        error_handling=fitdecode.ErrorHandling.RAISE,
    )
    messages = [frame for frame in reader if isinstance(frame, fitdecode.FitDataMessage)]
    assert [m.name for m in messages] == ["file_id", "workout"] + ["workout_step"] * (
        len(messages) - 2
    )
    return [{field.name: field.value for field in message.fields} for message in messages]


def points(data):
    rows = data.decode().split("[COURSE DATA]")[1].split("[END COURSE DATA]")[0]
    return [tuple(map(float, row.split("\t"))) for row in rows.strip().splitlines()]


def test_zwo_has_fractions_of_ftp_and_ramps_from_start_to_end():
    steps = ElementTree.fromstring(exported("zwo")).find("workout")
    ends = ("PowerLow", "0.800"), ("PowerHigh", "0.870")
    assert [(step.tag, *step.attrib.items()) for step in (steps[0], steps[1], steps[-1])] == [
        ("Warmup", ("Duration", "600"), ("PowerLow", "0.500"), ("PowerHigh", "0.720")),
        ("SteadyState", ("Duration", "1200"), ("Power", "0.835"), *ends),
        ("Cooldown", ("Duration", "300"), ("PowerLow", "0.600"), ("PowerHigh", "0.450")),
    ]


def test_a_trainer_does_not_set_the_power_of_a_test():
    zwo = ElementTree.fromstring(exported("zwo", "ride_test"))
    assert zwo.find("workout/FreeRide").get("Duration") == "1200"
    assert decoded(exported("fit", "ride_test"))[-2]["target_type"] == "open"


def test_mrc_is_in_percent():
    data = exported("mrc")
    assert b"\r\nMINUTES PERCENT\r\n[END COURSE HEADER]\r\n" in data
    assert points(data)[:4] == [(0, 50), (10, 72), (10, 84), (30, 84)]


def test_erg_is_in_watts():
    data = exported("erg")
    assert b"\r\nFTP = 250\r\nMINUTES WATTS\r\n" in data
    assert points(data)[:4] == [(0, 125), (10, 180), (10, 209), (30, 209)]


@pytest.mark.parametrize("key", RIDES)
def test_every_ride_keeps_its_timing_as_text(key):
    seconds = [step.seconds for step in session(key, 75).steps]
    zwo = ElementTree.fromstring(exported("zwo", key, 75)).find("workout")
    assert [int(step.get("Duration")) for step in zwo] == seconds
    for fmt in ("mrc", "erg"):
        times = [minutes for minutes, _ in points(exported(fmt, key, 75))]
        lengths = [end - start for start, end in zip(times[::2], times[1::2], strict=True)]
        assert [round(60 * minutes) for minutes in lengths] == seconds


def unrolled(steps):
    done, starts = [], {}
    for step in steps:
        starts[step["message_index"]] = len(done)
        if step["duration_type"] == "repeat_until_steps_cmplt":
            done += done[starts[step["duration_step"]] :] * (step["repeat_steps"] - 1)
        else:
            done.append(step)
    return done


@pytest.mark.parametrize("key", TEMPLATES)
def test_every_workout_decodes_as_fit(key):
    planned = session(key, 75).steps
    file_id, workout, *steps = decoded(exported("fit", key, 75))
    assert (file_id["type"], workout["num_valid_steps"]) == ("workout", len(steps))
    assert [step["message_index"] for step in steps] == list(range(len(steps)))
    assert len(steps) <= 50
    assert workout["sport"] == FIT_SPORTS[TEMPLATES[key].sport]
    assert [
        (s["wkt_step_name"], s.get("duration_distance") or s["duration_time"])
        for s in unrolled(steps)
    ] == [(step.label, step.metres or step.seconds) for step in planned]


def test_a_run_by_distance_keeps_its_pace_and_a_ride_its_cadence():
    def first_step(words):
        return decoded(workout_file("fit", "Mine", text.read(words).session, KNOWN))[2]

    run, ride = first_step("- 800mtr 4:10-4:00/km Pace"), first_step("- 5m 220w 90-100rpm")
    assert (run["custom_target_speed_low"], run["custom_target_speed_high"]) == (4, 4.167)
    assert ride["secondary_target_type"] == "cadence"
    assert ride["secondary_custom_target_cadence_high"] == 100


def test_a_zwift_run_is_timed_and_goes_by_ten_kilometre_pace():
    zwo = ElementTree.fromstring(
        workout_file("zwo", "R", text.read("- 5m 102% Pace").session, KNOWN)
    )
    assert (zwo.findtext("sportType"), zwo.findtext("durationType")) == ("run", "time")
    assert zwo.find("workout/*").attrib == {"Duration": "300", "Power": "1.000", "pace": "2"}


def test_a_swim_is_a_pool_workout_by_distance_with_timed_rests():
    file = exported("fit", "swim_threshold_8x100", 30, Thresholds(swim_pace=120, pace=300))
    _, workout, _, rest, first, *_ = decoded(file)
    assert workout["sub_sport"] == "lap_swimming"
    assert (rest["intensity"], rest["duration_time"]) == ("rest", 20)
    assert (first["duration_type"], first["duration_distance"]) == ("distance", 100)
    assert (first["target_type"], first["notes"]) == ("open", "2:02–1:58 /100 m, RPE 7–8")


@pytest.mark.parametrize(
    ("key", "thresholds", "target", "low", "high"),
    [
        ("ride_tempo_2x20", KNOWN, "power", 1200, 1218),
        ("ride_tempo_2x20", Thresholds(lthr=170, pace=300), "heart_rate", 247, 256),
        ("run_tempo_2x20", KNOWN, "speed", 2.967, 3.133),
        ("run_tempo_2x20", Thresholds(ftp=250, lthr=170), "heart_rate", 258, 263),
    ],
)
def test_fit_uses_the_best_target_that_the_athlete_has(key, thresholds, target, low, high):
    step = decoded(exported("fit", key, thresholds=thresholds))[3]
    assert step["target_type"] == target
    assert (step[f"custom_target_{target}_low"], step[f"custom_target_{target}_high"]) == (
        low,
        high,
    )


def test_fit_without_thresholds_is_open_and_notes_the_effort():
    _, _, *steps = decoded(exported("fit", thresholds=Thresholds()))
    assert {step["target_type"] for step in steps} == {"open"}
    assert [s["intensity"] for s in steps] == ["warmup", "active", "recovery", "active", "cooldown"]
    assert steps[1]["notes"] == "RPE 5–6"


def test_fit_notes_the_sets_of_an_exercise():
    _, workout, _, squat, *_ = decoded(exported("fit", "strength_barbell_heavy"))
    assert workout["sub_sport"] == "strength_training"
    assert squat["notes"] == "4 × 4. Heavy: 2 reps in reserve"


def test_different_fit_workouts_have_different_identities():
    first, second = (decoded(exported("fit", minutes=minutes))[0] for minutes in (60, 1440))
    assert first["serial_number"] != second["serial_number"]
    assert first["time_created"] != second["time_created"]
    assert first["time_created"].year == 2020


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ('</name> & "Côte" 🚴\u200d♀️', '</name> & "Côte" 🚴\u200d♀️'),
        ("Two\r\nlines\x00and\x1b\ud800\uffff\u2028more", "Two lines and more"),
        (" \n", "Workout"),
    ],
)
def test_a_name_stays_text(name, kept):
    assert ElementTree.fromstring(exported("zwo", name=name)).findtext("name") == kept
    assert decoded(exported("fit", name=name))[1]["wkt_name"] == kept
    assert f"DESCRIPTION = {kept}" in exported("erg", name=name).decode().splitlines()


def test_a_name_cannot_add_to_an_erg_header():
    data = exported("erg", name="x\nFTP = 999\n[END COURSE HEADER]\n[COURSE DATA]\n0\t999")
    assert (data.count(b"FTP ="), data.count(b"[END COURSE HEADER]")) == (1, 1)
    assert points(data) == points(exported("erg"))


def test_a_long_fit_name_is_cut_between_characters():
    assert decoded(exported("fit", name="é" * 200))[1]["wkt_name"] == "é" * 39


@pytest.mark.parametrize(
    ("key", "thresholds", "formats"),
    [
        ("ride_long", KNOWN, list(FORMATS)),
        ("ride_long", Thresholds(), ["zwo", "mrc", "fit"]),
        ("run_long", KNOWN, ["zwo", "fit"]),
        ("strength_core", KNOWN, ["fit"]),
    ],
)
def test_it_offers_only_the_formats_that_it_can_write(key, thresholds, formats):
    assert available(session(key, 60), thresholds) == formats


@pytest.mark.parametrize(
    ("fmt", "key", "message"),
    [
        ("erg", "ride_long", "needs your FTP"),
        ("zwo", "strength_core", "ZWO files are for rides"),
        ("pdf", "ride_long", "ZWO, MRC, ERG or FIT"),
    ],
)
def test_a_refusal_says_why(fmt, key, message):
    with pytest.raises(NotExportable, match=message):
        exported(fmt, key, thresholds=Thresholds())
