import pytest

from training.library import TEMPLATES, zone
from training.library.easing import eased, easier
from training.library.steps import duration
from training.library.text import read

VO2 = read(
    "Warmup\n- 15m ramp 50-75%\n\n6x\n- 3m 115%\n- 3m 50%\n\n- 20m 65%\n\nCooldown\n- 10m 50%"
).session


def seconds_at(session, low):
    return [step.seconds for step in session.steps if step.low == low]


def test_filler_goes_first_and_then_repeats_and_the_warm_up_stays():
    assert (seconds_at(eased(VO2, 66), 1.15), seconds_at(eased(VO2, 66), 0.65)) == (
        [180] * 6,
        [300],
    )
    assert seconds_at(eased(VO2, 41), 1.15) == [180] * 3
    assert eased(VO2, 41).steps[0] == VO2.steps[0]


def test_it_is_never_lengthened():
    assert eased(VO2, 200) is VO2


def test_fewer_repeats_come_before_a_lower_target():
    seen, session = [], VO2
    for _ in range(4):
        session = easier(session)
        seen.append([step.low for step in session.steps if step.low > 1])
    assert seen == [[1.15] * 4, [1.15] * 3, [1.15] * 2, [1.09] * 2]


def test_watts_are_lowered_too():
    assert easier(read("- 20m 200w").session).steps[0].given.low == 190


@pytest.mark.parametrize("sport", ["cycling", "running", "swimming", "strength"])
def test_any_session_fits_any_fewer_minutes_and_any_cap(sport):
    for template in (each for each in TEMPLATES.values() if each.sport == sport):
        session = template.fitted(template.max_minutes)
        assert easier(session).load < session.load
        for minutes in (1, 7, session.minutes // 2, session.minutes - 1):
            shorter = eased(session, minutes, zone_cap=2)
            assert duration(shorter.steps) == 60 * minutes
            assert max(zone(step, sport) for step in shorter.steps) <= 2
