from agents.planning.rules.season.build import build_season
from agents.planning.rules.season.inputs import Target
from tests.agents.planning.rules.athletes import athlete, day, request
from training.preferences import Preferences, Restriction


def note_for(**target):
    (note,) = build_season(request(targets=(Target(day(111), "the Fondo", **target),))).notes
    return note


def test_a_goal_within_reach_needs_no_note():
    goal = Target(day(111), fitness=45, gain=0.04, minutes=150)
    assert build_season(request(targets=(goal,))).notes == ()


def test_a_fitness_target_changes_no_day():
    aimed = build_season(request(targets=(Target(day(111), "the Fondo", fitness=90),)))
    assert aimed.days == build_season(request()).days


def test_a_fitness_out_of_reach_is_said_with_what_the_plan_reaches():
    assert note_for(fitness=90).startswith(
        "A fitness of 90 for the Fondo is out of reach: with 8 h 15 min a week and 16 weeks to "
        "go, the plan gets you to about 4"
    )


def test_a_gain_out_of_reach_is_said_with_a_realistic_one():
    note = note_for(kind="ftp", gain=0.25)
    assert "25% for the Fondo is out of reach" in note
    assert "about 8% is realistic" in note


def test_an_event_far_longer_than_any_day_is_said():
    notes = build_season(request(targets=(Target(day(111), minutes=600),))).notes
    assert "take 10 h, and your longest session is 180 min. Pick its event" in notes[0]
    assert "below your limit of −30" in notes[1]


def test_hours_that_cannot_hold_fitness_are_said():
    season = build_season(request(minutes=(0, 60, 0, 60, 0, 60, 0), fitness=80))
    note, about_the_day = season.notes
    assert "no free time on the day" in about_the_day
    assert note.startswith("On 3 hours a week")
    assert f"fitness falls from 80 to about {season.days[97].fitness:.0f} by 11 April" in note


def test_form_that_cannot_be_positive_is_said():
    season = build_season(request(fatigue=60, targets=(Target(day(0), "the Fondo"),)))
    assert "cannot be positive on the morning of the Fondo: it will be about −20" in season.notes[0]


def test_a_test_that_does_not_fit_its_day_is_said():
    short = request(minutes=(30,) * 7, fitness=10, targets=(Target(day(55), kind="ftp"),))
    assert any("needs 40 min, and that day has 30" in note for note in build_season(short).notes)


def test_a_gain_that_a_good_day_would_bring_is_not_called_out_of_reach():
    def notes(gain):
        return " ".join(build_season(request(targets=(Target(day(10), gain=gain),))).notes)

    assert "Improving" not in notes(0.01)
    assert "Improving by 5%" in notes(0.05)


def test_a_race_in_a_restricted_sport_is_said():
    injured = Preferences(restrictions=(Restriction("cycling", day(110), day(120)),))
    notes = build_season(request(preferences=injured)).notes
    assert notes == ("You have ruled out cycling on the day of the Fondo.",)


def test_a_taper_week_that_cannot_be_cut_as_meant_is_named():
    # Only weekends are free, so all of race week would fall on the eve.
    notes = build_season(athlete(50)).notes
    assert any("aims to cut each week by 41–60%" in note for note in notes)


def test_a_last_week_with_no_time_for_a_hard_session_is_said():
    monday_race = (Target(day(112), "the Fondo"),)
    season = build_season(request(minutes=(10, 10, 10, 10, 10, 10, 50), targets=monday_race))
    assert any("before the Fondo has no hard session" in note for note in season.notes)
