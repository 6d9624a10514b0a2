"""What must hold of every entry in the list of sports."""

import pytest

from training import library
from training.metrics.load import score
from training.metrics.thresholds import Thresholds
from training.readers.fit.sports import sport_name
from training.readers.sports import sport_named
from training.sports import ENDURANCE, SPORTS, get_sport


@pytest.mark.parametrize("sport", SPORTS, ids=lambda sport: sport.key)
def test_a_sport_is_found_by_what_is_written_of_it(sport):
    assert get_sport(sport.key) is sport
    assert sport_named(sport.label) == sport_named(sport.key) == sport.key
    if sport.fit:
        assert sport_name(*sport.fit) == sport.key
    if sport.intervals_type:
        assert get_sport(sport_named(sport.intervals_type)).intervals_type == sport.intervals_type


@pytest.mark.parametrize("key", ENDURANCE)
def test_a_planned_sport_has_easy_long_and_hard_workouts(key):
    for kind in ("recovery", "endurance", "long", "threshold"):
        assert library.progression(key, kind)


def test_an_unknown_sport_has_a_label_and_a_load():
    assert get_sport("underwater_hockey").label == "Underwater hockey"
    assert score(sport="underwater_hockey", thresholds=Thresholds(), moving_s=3600).load == 36
    assert get_sport("jet_skiing").motorised and not get_sport("motocross").motorised


def test_an_accent_reads_the_same_when_it_is_a_character_of_its_own():
    assert sport_named("Ve\u0301lo") == "cycling"
    assert sport_named("Pe\u0301tanque") == sport_named("Pétanque") == "pétanque"
