"""Importing a plan, correcting it, and taking that back."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.imports import previews
from agents.imports.lifecycle import undo_import
from agents.planning import workouts
from agents.planning.workouts import Details
from athletes.models import Measure
from athletes.thresholds import set_threshold
from tests.agents.account.scenes import exported, unzipped
from tests.rider import Rider, csv
from tests.training.readers.exports import as_csv
from training import plan
from training.readers.plans.options import NO_OPTIONS

HEADER = ["date", "workout", "minutes", "sport", "distance_km", "notes", "steps"]
STEPS = "- 10m 60%\n\n3x\n- 10m 250w\n- 5m 50%"
FIRST = [(1, "Easy run", 40), (2, "Hills", 50), (4, "Tempo run", 45), (5, "Long run", 90)]


def sheet(rider, rows):
    return as_csv(HEADER, [[rider.day(n), *rest, *[""] * (6 - len(rest))] for n, *rest in rows])


def planned(rider):
    return [
        ((each.date - rider.day()).days, each.name or each.kind, each.minutes)
        for each in plan.workouts(rider.athlete)
    ]


def days(rider):
    return [offset for offset, *_ in planned(rider)]


def undo_last(rider):
    batch = rider.athlete.imports.filter(undone_at=None).latest("pk")
    undo_import(rider.athlete, batch.pk, rider.origin)


def as_previewed(rider, rows):
    """Imports the rows, and checks that the preview stored nothing and told the truth."""
    before, data = planned(rider), sheet(rider, rows)
    seen = previews.preview(rider.athlete, SimpleUploadedFile("plan.csv", data), NO_OPTIONS)
    assert planned(rider) == before
    [report] = rider.upload(data)
    tally = (report.added, report.updated, report.skipped, report.removed)
    assert (*map(seen.count, ("added", "updated", "skipped")), len(seen.left_over)) == tally
    return tally


@pytest.mark.both_databases
def test_a_corrected_sheet_replaces_the_first_and_can_be_undone(rider):
    rider.plan("strength", 30, 2, name="Mine")
    as_previewed(rider, FIRST)
    first = planned(rider)
    corrected = [FIRST[0], (3, "Hills", 50), (5, "Long run", 100)]
    assert as_previewed(rider, corrected) == (1, 1, 1, 2)
    second = [(1, "Easy run", 40), (2, "Mine", 30), (3, "Hills", 50), (5, "long", 100)]
    assert planned(rider) == second
    assert as_previewed(rider, corrected) == (0, 0, 3, 0)
    undo_last(rider)
    assert planned(rider) == second
    undo_last(rider)
    assert planned(rider) == first


def test_the_first_sheet_can_be_imported_over_its_correction(rider):
    as_previewed(rider, FIRST)
    first = planned(rider)
    as_previewed(rider, [FIRST[0], (3, "Hills", 50), FIRST[3]])
    as_previewed(rider, FIRST)
    assert planned(rider) == first


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([(n + 1, *rest) for n, *rest in FIRST], [2, 3, 5, 6]),
        ([(n + 7, *rest) for n, *rest in FIRST], [1, 2, 4, 5, 8, 9, 11, 12]),
        ([(1, "Swim", 30), (3, "Swim", 30), (6, "Gym", 30)], [1, 1, 2, 3, 4, 5, 6]),
        ([(2, "Easy run", 20)], [1, 2, 4, 5]),
        ([(0, "5K race", 25), (6, "10K race", 50)], [0, 1, 2, 4, 5, 6]),
    ],
    ids=["a day later", "next week's", "other sports", "one day", "races"],
)
def test_only_a_correction_takes_workouts_away(rider, rows, expected):
    as_previewed(rider, FIRST)
    as_previewed(rider, rows)
    assert days(rider) == expected


def test_a_grid_put_on_the_wrong_date_is_moved_whole(rider):
    rows = [[n, f"{n + 3} km", "Rest", f"Long {n + 9} km"] for n in range(1, 5)]
    grid = as_csv(["Week", "Tue", "Thu", "Sun"], rows)
    rider.upload(grid, start_date=rider.day(-7))
    wrong = planned(rider)
    rider.upload(grid, start_date=rider.day(7))
    assert planned(rider) == [(n + 14, *rest) for n, *rest in wrong]


def test_keep_leaves_the_first_sheet_beside_the_second(rider):
    rider.upload(sheet(rider, FIRST))
    rider.upload(sheet(rider, FIRST[:3]), keep=True)
    assert days(rider) == [1, 2, 4, 5]


def test_a_correction_leaves_what_is_done_moved_or_cancelled(rider):
    rows = [(-2, "Easy run", 40), (-1, "Tempo run", 45), *FIRST]
    as_previewed(rider, rows)
    done = [{"date": rider.day(n), "sport": "run", "minutes": m} for n, _, m in rows[:2]]
    rider.upload(csv(done))
    moved, cancelled = (rider.athlete.workouts.get(date=rider.day(n)) for n in (1, 2))
    later = replace(Details.of(moved), date=rider.day(3))
    workouts.edit_workout(rider.athlete, moved.pk, later, rider.origin, revision=moved.revision)
    workouts.cancel_workout(rider.athlete, cancelled.pk, rider.origin)

    as_previewed(rider, [(-2, "Hills", 45), *FIRST[:2], (3, "Recovery run", 20), FIRST[3]])
    assert planned(rider) == [
        (-2, "Easy run", 40),
        (-1, "tempo", 45),
        (3, "Easy run", 40),
        (3, "recovery", 20),
        (5, "long", 90),
    ]


def test_a_distance_is_timed_by_the_athletes_pace_and_shrinks_with_the_workout(rider):
    set_threshold(rider.athlete, Measure.PACE, 240, rider.day(-1), rider.origin)
    rider.upload(sheet(rider, [(1, "Easy", "", "Run", 10, "Flat")]))
    workout = rider.athlete.workouts.get()
    assert (workout.current.metres, workout.notes) == (10_000, "Flat")
    assert 48 <= workout.minutes <= 56
    half = replace(workout.current, minutes=workout.minutes // 2)
    assert half.metres == pytest.approx(5000, abs=150)


def test_both_exports_bring_the_plan_back(rider, clock):
    rows = [
        (1, "Three tens", "", "Ride", "", "=Eat first", STEPS),
        (1, "3 mi run", "", "", "", "Two\nlines"),
        (2, "Swim", 40, "", 1.5),
        (3, "Cross", 30),
        (4, "Rest", "", "", "", "Feet up"),
    ]
    rider.upload(sheet(rider, rows))
    archive = exported(rider)
    spreadsheet = unzipped(archive)["spreadsheets/plan.csv"]
    assert rider.upload(spreadsheet)[0].skipped == len(rows)

    def whole(person):
        return [
            (
                w.date,
                w.kind,
                w.minutes,
                w.name,
                w.sport,
                w.notes,
                w.current.load,
                round(w.current.metres, -1),
            )
            for w in plan.workouts(person.athlete)
        ]

    for name, data in (("bo", spreadsheet), ("cy", archive)):
        newcomer = Rider(name, clock)
        newcomer.upload(data)
        assert whole(newcomer) == whole(rider)
    assert plan.workouts(rider.athlete)[0].kind == "threshold"
