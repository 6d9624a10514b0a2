"""Queries, the screening of results, and the built-in routines."""

import itertools

import pytest

from agents.routines.rules.built_in import built_in
from agents.routines.rules.screening import screen
from agents.routines.rules.wishes import NEEDS, PLACES, SUBJECTS, Wish, queries, wish_for
from tests.fakes.tavily import LONGEST_QUERY
from training.library import EQUIPMENT
from training.metrics.workouts import Prescription

URL = "https://example.org/routine"
HOME, RIDE, RUN = Wish("mobility", 30), Wish("cycling", 45), Wish("running", 30)
ROLLER = Wish("mobility", 30, equipment=("foam_roller",))
WORK, PARK = Wish("mobility", 15, "work"), Wish("mobility", 30, "outdoors")
NO_FLOOR, SEATED, KNEES, WRISTS = (Wish("mobility", 30, needs=(need,)) for need in NEEDS)

# Written and labelled by a model. Each row is "title | description".
LABELLED = {
    ("good", ""): [
        (HOME, "30 Minute Gentle Mobility Routine | Six moves for hips and back."),
        (HOME, "25-Min Full Body Stretch | Slow and relaxing. No equipment, no jumping."),
        (HOME, "Evening stretching | This easy routine takes 30 minutes. 4 min read."),
        (HOME, "Day 12 30 min yin yoga | Hold each pose for 3 minutes."),
        (HOME, "30 min post-ride stretch | Unwind after a hard interval session."),
        (HOME, "Gentle stretching, 25–30 minutes | Eases a tight IT band."),
        (ROLLER, "30 minute foam rolling routine | Roll slowly over each muscle."),
        (WORK, "15 minute desk stretches | Easy moves for your lunch break."),
        (NO_FLOOR, "30 min standing yoga | Gentle, with no floor work or mat."),
        (SEATED, "30 Minute Chair Yoga | Gentle. Keep your feet flat on the floor."),
        (KNEES, "30 min knee-friendly stretch | Easy, with no kneeling or lunges."),
        (WRISTS, "Wrist-free yoga, 30 minutes | A slow flow without planks."),
        (RIDE, "45 Minute Recovery Ride | An indoor spin in zone 1."),
        (RIDE, "40 min easy spin | Warm up for 10 minutes. No sprints."),
        (RUN, "30-minute recovery run | Keep it conversational."),
    ],
    ("bad", "not a routine"): [
        (HOME, "Buy our 30 minute gentle yoga DVD | On sale now."),
        (RIDE, "What is a recovery ride? | Easy riding for 45 minutes."),
    ],
    ("bad", "right kind"): [
        (HOME, "30 minute easy pasta | A gentle simmer."),
        (HOME, "30 minute easy run | Stretch afterwards."),
        (RIDE, "45 min gentle yoga for your ride | Recovery for cyclists."),
    ],
    ("bad", "too long"): [
        (HOME, "35 minute gentle stretch | Relax."),
        (HOME, "1 hour restorative yoga | Start with 30 minutes if you like."),
        (RIDE, "1h 30min recovery ride | Easy."),
        (RIDE, "1.5 hour recovery ride | Easy."),
    ],
    ("bad", "too short"): [(HOME, "10 minute gentle stretch | Relax.")],
    ("bad", "too hard"): [
        (HOME, "30 min HIIT and mobility | Easy to follow."),
        (HOME, "30 minute power yoga | For beginners."),
        (HOME, "30 minute yoga | A sweaty, challenging flow."),
        (HOME, "30 min no equipment HIIT yoga | Easy to follow."),
        (RIDE, "45 minute threshold ride | With easy recovery in between."),
    ],
    ("bad", "equipment"): [
        (HOME, "30 minute foam rolling routine | Roll slowly."),
        (ROLLER, "30 min gentle mobility | You will need a kettlebell."),
    ],
    ("bad", "another place"): [
        (PARK, "30 minute gentle stretch in bed | Relax."),
        (RUN, "30 minute easy treadmill run | Recovery."),
        (RIDE, "45 minute outdoor recovery ride | Easy."),
    ],
    ("bad", "rule out"): [
        (WORK, "15 minute gentle stretch | Start lying on your back."),
        (SEATED, "30 min chair yoga | Gentle seated and standing poses."),
        (KNEES, "30 min knee-friendly yoga | Gentle lunges and pigeon pose."),
        (WRISTS, "30 minute gentle yoga | Begin on all fours."),
    ],
    ("unclear", "how long"): [
        (HOME, "Gentle hip mobility | Six easy moves."),
        (HOME, "Gentle hip mobility | 25 min read."),
    ],
    ("unclear", "more than one length"): [
        (HOME, "Gentle stretching | Choose 10 minutes, 30 minutes or 45 minutes."),
        (HOME, "Gentle stretching in 20-40 minutes | Relax."),
    ],
    ("unclear", "what kind"): [(HOME, "30 minutes for you | Gentle stretching.")],
    ("unclear", "that it is easy"): [
        (HOME, "30 minute mobility routine | Hips, spine and shoulders."),
        (HOME, "30 minute yoga | Not for beginners."),
    ],
    ("unclear", "easy and hard"): [(RIDE, "45 minute recovery ride | Ends with five sprints.")],
    ("unclear", "suits your place and needs"): [
        (SEATED, "30 minute gentle stretch | Relax and breathe."),
        (KNEES, "30 minute gentle yoga | It is not knee friendly."),
    ],
}


@pytest.mark.parametrize(
    ("fit", "reason", "wish", "page"),
    [(*label, *row) for label, rows in LABELLED.items() for row in rows],
)
def test_a_candidate_is_judged_as_labelled(fit, reason, wish, page):
    title, content = page.split(" | ")
    candidate = screen(wish, title, URL, content)
    assert candidate.fit == fit
    assert reason in candidate.reason


@pytest.mark.parametrize(
    "url",
    [
        "",
        "http://example.org/",
        "javascript:alert(1)//https://example.org/",
        "//example.org/",
        "https://example.org@example.com/",
        "https://example.org\\.example.com/",
        "https://example.org:8443/",
        "https://192.0.2.1/",
        "https://localhost/",
        "https://printer.local/",
        "https://exаmple.org/",
        'https://example.org/"onclick="x',
        "https://example.org/\n",
        "https://example.org/" + "x" * 500,
    ],
)
def test_only_a_plain_https_link_is_kept(url):
    candidate = screen(HOME, "30 minute gentle stretch", url, "")
    assert (candidate.fit, candidate.url) == ("bad", "")


def test_a_query_names_minutes_place_needs_and_equipment():
    wish = wish_for(Prescription("mobility", 32), "cycling", "gym", ["barbell", "band"], ["knees"])
    assert queries(wish)[0] == (
        "30 minute gentle mobility routine at the gym knee friendly resistance band optional"
    )


def test_a_query_leaves_out_what_it_has_no_word_for_and_what_a_ride_does_not_need():
    odd = wish_for(Prescription("mobility", 30, "Zed"), "Zed", "Zed", ["Zed"], ["Zed"])
    assert odd == HOME
    ride = wish_for(Prescription("recovery", 45), "cycling", "home", ["band"], ["knees"])
    assert queries(ride)[0] == "45 minute easy recovery ride indoor"


def test_a_recovery_swim_takes_no_routine():
    assert (
        wish_for(Prescription("recovery", 30, sport="swimming"), "cycling", "home", [], []) is None
    )


def every_wish():
    needs = [each for n in range(len(NEEDS) + 1) for each in itertools.combinations(NEEDS, n)]
    for sport, minutes, *settings in itertools.product(
        SUBJECTS, (1, 20, 45, 90), PLACES, ((), EQUIPMENT), needs
    ):
        yield wish_for(Prescription("recovery", minutes, sport=sport), sport, *settings)


def test_every_wish_has_a_built_in_routine_that_suits_it_and_queries_that_fit():
    for wish in set(every_wish()):
        template = built_in(wish, "mobility_roller")
        assert template.sport == wish.sport
        assert set(template.equipment) <= set(wish.equipment)
        assert not wish.ruled_out & set(template.demands)
        steps = template.recipe.fitted(60 * wish.minutes).steps
        assert sum(step.seconds for step in steps) == 60 * wish.minutes
        assert max(map(len, queries(wish))) <= LONGEST_QUERY


@pytest.mark.parametrize(
    ("wish", "key"),
    [
        (ROLLER, "mobility_roller"),
        (HOME, "mobility_hips"),
        (WRISTS, "mobility_ankles"),
        (NO_FLOOR, "mobility_standing"),
        (WORK, "mobility_standing"),
        (SEATED, "mobility_chair"),
    ],
)
def test_the_planned_routine_stays_only_if_it_suits(wish, key):
    assert built_in(wish, "mobility_roller").key == key
