"""Writing workouts as text, and keeping a library of them."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.agents.debrief.scenes import ride
from tests.agents.imports.archives import zipped
from tests.web.coach.coach import text
from tests.web.pages.plans import from_library, start_plan, unchanged
from tests.web.pages.test_workouts import edit
from tests.written import FIVE_BY_FOUR, efforts, names, on_day, to_the_letter
from training import own_workouts, plan
from training.library import TEMPLATES
from training.library.documents import of_steps
from training.library.files import FORMATS
from training.metrics.thresholds import Thresholds
from training.readers.workouts import read_workout
from web.workout_steps import instructions_for

FAULTY = "\n- 10m 60%\n- <b>hard</b> 115%"


def found(owner, url="/library/", **asked):
    context = owner.get(url, asked).context
    return [row.name for row in context["rows"]]


def test_the_preview_has_its_profile_and_figures_or_the_faulty_line(owner):
    page = text(owner.post("/library/preview/", {"steps": FIVE_BY_FOUR}))
    for words in ("<svg", "VO2max · 60 min", "Load", "Difficulty"):
        assert words in page
    assert "Line 3" in text(owner.post("/library/preview/", {"steps": FAULTY}))
    assert not text(owner.post("/library/preview/", {"steps": " "})).strip()


@pytest.mark.parametrize("url", ["/library/new/", "/workouts/new/"])
def test_an_error_names_its_line_and_keeps_the_text(rider, owner, url):
    form = {"steps": FAULTY.replace("\n", "\r\n"), "kind": "endurance", "date": rider.day()}
    page = owner.post(url, form)
    assert text(page).count("Line 3") == 1
    assert "- &lt;b&gt;hard&lt;/b&gt; 115%</textarea>" in page.text
    assert "<b>" not in page.text
    assert not names(rider)
    assert not rider.athlete.workouts.exists()


@pytest.mark.both_databases
@pytest.mark.parametrize("url", ["/library/new/", "/library/preview/", "/workouts/new/"])
def test_what_no_form_would_send_is_refused(rider, owner, url):
    for faulty in ({"steps": "- 10m\0 60%"}, {"steps": "- 10m 60%\n" * 20_000}, {"sport": "\0"}):
        form = {"steps": FIVE_BY_FOUR, "kind": "endurance", "date": rider.day(), **faulty}
        assert owner.post(url, form).status_code == 200
    assert not names(rider)


def test_saving_twice_keeps_one_and_a_title_in_the_text_names_it(rider, owner):
    for end in ("", "\n"):
        owner.post("/library/new/", {"steps": f"Tuesday hills\n\n{FIVE_BY_FOUR}{end}"})
    row = rider.athlete.own_workouts.get()
    assert (row.name, row.sport, row.kind, row.minutes) == (
        "Tuesday hills",
        "cycling",
        "vo2max",
        60,
    )


def test_every_built_in_workout_opens_as_text_that_reads_the_same(rider, owner):
    listed = owner.get("/library/built-in/").context["page"].paginator.object_list
    assert len(listed) == len(TEMPLATES)
    for workout, _ in listed:
        words = own_workouts.as_text(workout.session)
        again = own_workouts.from_text(rider.athlete, words, workout.sport, "", rider.day())
        assert again.minutes == pytest.approx(workout.minutes, abs=1), workout.template
        if not any(step.metres for step in workout.session.steps):
            assert of_steps(again.session) == of_steps(workout.session), workout.template


@pytest.mark.parametrize("key", ["ride_vo2_5x4", "strength_single_leg"])
def test_a_built_in_workout_is_saved_as_ones_own(rider, owner, key):
    url = f"/library/new/?from={key}"
    page = owner.post(url, unchanged(owner.get(url).context["form"]), follow=True)
    row, template = rider.athlete.own_workouts.get(), TEMPLATES[key]
    assert (row.name, row.sport, row.kind) == (template.name, template.sport, template.kind)
    assert template.purpose in text(page)


def test_search_goes_by_name_sport_kind_length_and_difficulty(rider, owner):
    rider.write(FIVE_BY_FOUR, "Five by four")
    rider.write("- 3h 65%", "Long Sunday")
    rider.write("- 40m 80% pace", "Easy run")
    rider.write("- 15m 60%\n\n8x\n- 5m 118%\n- 3m 50%", "Brutal")
    assert found(owner) == ["Brutal", "Easy run", "Five by four", "Long Sunday"]
    assert found(owner, q="SUNDAY long") == found(owner, length="longer") == ["Long Sunday"]
    assert found(owner, sport="running") == ["Easy run"]
    assert found(owner, kind="vo2max", length="75") == ["Five by four"]
    assert "Brutal" in found(owner, difficulty="harder", kind="vo2max")
    assert not found(owner, difficulty="3", kind="vo2max")
    assert found(owner, kind="nonsense", page="x") == found(owner)


def test_a_zip_fills_the_library(rider, owner):
    archive = zipped({"a/Over.txt": FIVE_BY_FOUR, "Steady.txt": "- 1h 70%", "photo.jpg": "\xff"})
    report = owner.post("/import/", {"files": SimpleUploadedFile("mine.zip", archive)}).url
    rider.work()
    assert "Imported 2 library workouts" in text(owner.get(report))
    assert found(owner) == ["Over", "Steady"]


def test_it_downloads_in_every_format_from_the_library_and_from_a_day(rider, owner):
    row, day = rider.write(FIVE_BY_FOUR, "Five by four"), on_day(rider)
    for page in (f"/library/{row.pk}/", f"/workouts/{day.pk}/"):
        for fmt in FORMATS:
            url = f"{page}download/{fmt}/"
            assert url in text(owner.get(page))
            reader = fmt.replace("mrc", "erg")
            file = read_workout(reader, owner.get(url).content, f"a.{fmt}", Thresholds(ftp=250))
            assert efforts(file.written[0]) == [(240, pytest.approx(1.15, abs=0.03))] * 5, fmt


def test_it_takes_the_place_of_what_soigneur_planned_once(rider, owner):
    start_plan(owner, rider)
    row = rider.write(FIVE_BY_FOUR, "Five by four")
    date = plan.workouts(rider.athlete).filter(minutes__gt=0).earliest("date").date
    for _ in range(2):
        owner.post(f"/library/{row.pk}/plan/", {"date": date, "replaces": "on"})
    day = plan.workouts(rider.athlete).get(date=date)
    assert (day.current, day.by_planner) == (row.prescription, False)


def test_editing_or_removing_it_changes_no_day(rider, owner):
    row = rider.write(FIVE_BY_FOUR, "Five by four")
    for offset in (0, 2):
        owner.post(f"/library/{row.pk}/plan/", {"date": rider.day(offset)})
    ride(rider, to_the_letter(row))
    days = rider.athlete.workouts.order_by("date")
    before = list(days.values())
    assert plan.is_done(days[0])

    owner.post(f"/library/{row.pk}/edit/", {"steps": "- 1h 60%", "name": "Five by four"})
    assert rider.athlete.own_workouts.get().kind == "endurance"
    owner.post(f"/library/{row.pk}/remove/")
    assert not names(rider)
    assert list(days.values()) == before
    assert "288 W" in text(owner.get(f"/workouts/{days[0].pk}/"))


def test_a_days_form_takes_steps_and_keeps_them(rider, owner):
    workout = from_library(rider, "ride_threshold_3x10", 75, 1)
    now = edit(owner, workout, steps=FIVE_BY_FOUR)
    assert (now.kind, now.minutes, now.name, len(efforts(now))) == ("vo2max", 60, "", 5)
    assert edit(owner, workout, date=rider.day(2)) == now
    assert efforts(edit(owner, workout, minutes=45)) == [(240, 1.15)] * 3
    assert len(efforts(edit(owner, workout, minutes=60))) == 5
    assert edit(owner, workout, kind="tempo") == now
    assert edit(owner, workout, kind="tempo", steps="").session is None

    row = rider.write("- 1h 70%", "Steady")
    assert edit(owner, workout, template=row.key) == row.prescription
    assert not edit(owner, workout, template="ride_vo2_5x4").written


def test_the_most_repeats_are_folded(rider):
    for words in ("100x\n" + "- 30s 100%\n" * 5, "100x\n- 30s 120%\n- 30s 100%\n- 30s 50%"):
        session = rider.write(words).session
        (repeat,) = instructions_for(rider.athlete, session, rider.day()).parts[:1]
        assert repeat.times >= 100
