"""docs/science.md, held to the code's own list and defaults."""

import re

import pytest

from agents.readiness.rules.baselines import SCALES
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals import SIGNALS
from tests.paths import ROOT

PAGE = (ROOT / "docs" / "science.md").read_text()
STRAIN = ("overnight_watch", "overnight_mild", "overnight_low", "overnight_rest")
# The thresholds that each signal's row gives, in order.
THRESHOLDS = {
    "hrv": STRAIN,
    "resting_hr": STRAIN,
    "sleep_hours": ("enough_sleep_hours", "sleep_watch", "sleep_mild", "sleep_floor_hours"),
    "readiness": ("score_mild", "score_low", "score_floor"),
    "temperature": ("temperature_watch", "temperature_mild", "temperature_low"),
    "soreness": ("felt_mild", "felt_low"),
    "fatigue": ("felt_mild", "felt_low"),
    **dict.fromkeys(
        ["hrv_trend", "resting_hr_trend"],
        ("trend_week", "trend_nights", "trend_lasting", "trend_lasting_nights"),
    ),
    "soreness_trend": ("felt_trend_days", "felt_mild"),
    "fatigue_trend": ("felt_trend_days", "felt_mild", "felt_low"),
    "form": ("form_threshold",),
    "ramp": ("ramp_limit",),
    "monotony": ("monotony_limit",),
    "efficiency": ("decoupling_limit", "decoupling_rides", "decoupling_lapses_days"),
}


def table(heading):
    """The rows of the table whose first column has this heading, by their first cell."""
    lines = re.search(rf"^\| {heading} \|.*?\n\n", PAGE, re.M | re.S)[0].strip().splitlines()
    rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in lines[2:]]
    return {first: rest for first, *rest in rows}


def numbers(text):
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def test_the_page_lists_the_signals_of_the_code_and_no_others():
    assert list(table("Signal")) == [signal.label for signal in SIGNALS.values()]


@pytest.mark.parametrize("key", SIGNALS)
def test_a_signal_has_its_defaults_its_evidence_and_its_limits(key):
    default, evidence, limits = table("Signal")[SIGNALS[key].label]
    assert numbers(default) == [getattr(Policy, name) for name in THRESHOLDS.get(key, ())]
    assert evidence == SIGNALS[key].evidence
    assert default and limits


@pytest.mark.parametrize("key", SCALES)
def test_a_measure_has_its_spreads_and_its_allowance(key):
    scale = SCALES[key]
    figures = [scale.typical_spread, scale.smallest_spread, scale.luteal]
    assert numbers(" ".join(table("Measure")[SIGNALS[key].label])) == list(filter(None, figures))
