import datetime as dt
from dataclasses import replace

import pytest

from agentlog.reading import OWNER
from agents import memory
from agents.operations.personal import SaveMemory
from agents.planning import memories, outcomes
from agents.planning.inputs.digest import digest_of
from agents.planning.rules.season.build import build_season
from agents.planning.rules.weekday_wishes import read_wish
from athletes.transactions import Refused, atomic_for
from tests.agents.planning.rules import athletes
from tests.agents.planning.scenes import ahead, coach_plans, with_season
from training.preferences import WeekdayLimits


def limits(off="", hard="", long=""):
    return WeekdayLimits(*(frozenset(map(int, days)) for days in (off, hard, long)))


UNDERSTOOD = {
    "No hard days on Friday": limits(hard="4"),
    "You don’t want hard sessions on Fridays.": limits(hard="4"),
    "Please, no intervals on Mon, Wed or Fri!": limits(hard="024"),
    "Fridays: no hard workouts": limits(hard="4"),
    "I can't train hard on Fridays because I work late": limits(hard="4"),
    "Nothing hard or long at the weekend": limits(hard="56", long="56"),
    "No long rides Monday-Friday": limits(long="01234"),
    "Long runs only on Sunday": limits(long="012345"),
    "Hard days on Tuesday and Thursday only": limits(hard="02456"),
    "No hard days except Tuesday": limits(hard="023456"),
    "I can only train on weekends": limits(off="01234"),
    "Only easy sessions on Friday": limits(hard="4", long="4"),
    "Keep Friday easy": limits(hard="4", long="4"),
    "No training Saturday to Monday": limits(off="560"),
    "Monday is my rest day. No hard days on Friday.": limits(off="0", hard="4"),
}
LEFT_ALONE = (
    "Hard days on Friday",
    "I don't mind hard days on Friday",
    "No hard days on Friday unless I feel good",
    "No hard days on Friday. Except in summer.",
    "No hard days on Friday because of work, but only until May",
    "No hard days next Friday",
    "No training on Friday mornings",
    "No hard days on Friday?",
    "No easy days on Friday",
    "No rest on Monday",
    "Not only hard days on Friday",
    "Only hard days on Tuesday",
    "I never miss training on Monday",
    "I no longer want Mondays off",
    "My wife can't train on Mondays",
    "No work on Friday",
    "Fridays are free",
    "Sunday is easy to find time on",
)


def test_plain_wishes_are_read_and_all_else_is_left_alone():
    assert {note: (wish := read_wish(note)) and wish.limits for note in UNDERSTOOD} == UNDERSTOOD
    assert [note for note in LEFT_ALONE if read_wish(note)] == []


def test_a_wish_about_one_sport_holds_only_where_there_is_no_other():
    assert read_wish("No running on Monday").holds_for(["running"])
    assert not read_wish("No running on Monday").holds_for(["running", "strength"])
    assert not read_wish("No long runs on Monday").holds_for(["cycling", "running"])
    assert read_wish("No long runs on Monday").holds_for(["running", "strength"])


@pytest.mark.parametrize("seed", range(12))
def test_no_season_puts_a_key_session_where_it_is_not_wanted(seed):
    inputs, asked = athletes.athlete(seed), limits(hard=f"1{seed % 7}", long=f"{5 + seed % 2}")
    season = build_season(replace(inputs, preferences=replace(inputs.preferences, weekdays=asked)))
    assert [d for d in season.days for w in d.workouts if asked.bars(w.kind, d.date)] == []


def weekdays(rider, wanted):
    return {date.weekday() for _, date, workout, _ in ahead(rider) if wanted(workout)}


def is_hard(workout):
    return workout.is_hard and workout.kind != "race"


def test_a_note_rebuilds_the_plan_when_added_corrected_and_deleted(rider, owner):
    with_season(rider, weeks=6)
    digest, usual = digest_of(rider.athlete), weekdays(rider, is_hard)
    assert 1 in usual
    page = owner.post("/memory/", {"category": "note", "text": "I like hills"}, follow=True)
    assert "It does not change your plan." in page.text
    assert (digest_of(rider.athlete), len(rider.log("plan_regeneration"))) == (digest, 1)

    owner.post("/memory/", {"category": "note", "text": "No hard days on Tuesday"})
    assert "Soigneur plans no hard sessions on Tuesdays." in owner.get("/memory/").text
    assert weekdays(rider, is_hard)
    assert 1 not in weekdays(rider, is_hard)
    reasons = rider.log("plan_regeneration")[-1].content.reasoning
    [quote] = [each for each in reasons if "“No hard days on Tuesday”" in each.text]
    assert not replace(OWNER, is_owner=False).may_read(quote)

    note = rider.athlete.memories.latest("pk")
    memories.correct(rider.athlete, note.pk, "Wednesdays off", rider.origin)
    assert 2 not in weekdays(rider, lambda workout: workout.minutes)
    memories.forget(rider.athlete, note.pk, rider.origin)
    assert (digest_of(rider.athlete), weekdays(rider, is_hard)) == (digest, usual)

    with pytest.raises(Refused, match="no hours"):
        memories.add(rider.athlete, "note", "No training Monday to Sunday", rider.origin)
    assert memory.remembered(rider.athlete).count() == 1


def test_chat_asks_before_it_rebuilds_and_can_undo(rider):
    with_season(rider, weeks=6)
    said = SaveMemory(category="constraint", text="You want no hard days on Tuesdays.")
    with atomic_for(rider.athlete, rider.origin) as tx:
        assert said.asks_first(tx)
        assert said.describe(tx).endswith("Soigneur plans no hard sessions on Tuesdays.")
        kept = said.apply(tx)
        assert 1 not in weekdays(rider, is_hard)
        said.undo(tx, kept)
    assert 1 in weekdays(rider, is_hard)


def test_a_note_that_the_plan_has_not_seen_is_followed_in_the_morning(rider):
    with_season(rider, weeks=6)
    memory.add(rider.athlete, "note", "No hard days on Tuesday", rider.origin)
    rider.run()
    assert 1 not in weekdays(rider, is_hard)


def test_the_mornings_choice_keeps_to_it(rider):
    rider.rode([45] * 30)
    coach_plans(rider, "threshold", 2)
    rider.run()
    memories.add(rider.athlete, "note", "No hard days on Tuesday", rider.origin)
    rider.run()
    reasons = rider.log("proposed_adaptation")[-1].content.reasoning
    assert "you asked for no hard sessions on Tuesdays" in reasons[0].text
    assert not rider.athlete.changes.get().items.get().new.is_hard


@pytest.mark.parametrize(("note", "made_up"), [("I like Sundays", 1), ("Keep Sunday easy", 0)])
def test_a_missed_session_is_not_made_up_on_such_a_day(rider, note, made_up):
    rider.rode([60] * 30)
    missed = rider.plan("long", 180, offset=4)
    rider.plan("endurance", 90, offset=5)
    memories.add(rider.athlete, "note", note, rider.origin)
    rider.clock.move_to(rider.athlete.instant(missed.date, dt.time(19)))
    rider.rode([60] * 4)
    rider.run()
    outcomes.mark_skipped(rider.athlete, missed.pk, True, rider.origin)
    rider.work()
    assert rider.athlete.changes.count() == made_up
