import random

import pytest

from agents.readiness.current import advice_on, safety_advice
from tests.rider import csv
from training.models import WellnessDay
from training.wellness import current_symptoms


def test_it_is_the_advice_that_the_whole_diary_gives(rider):
    athlete, today, seen = rider.athlete, rider.day(), set()
    for chance in map(random.Random, range(400)):
        athlete.wellness.all().delete()
        reports = []
        for back in chance.sample([*range(-1, 14), 30, 59, 61, 200], chance.choice([0, 0, 1, 3])):
            said = {
                "sick": chance.random() < 0.5,
                "ill_since": rider.day(-back - chance.randrange(9)).isoformat(),
                "fever": chance.random() < 0.5,
                "red_flags": ["chest_pain"] * (chance.random() < 0.2),
                "injured": chance.random() < 0.2,
            }
            reports.append((back, "check_in", said))
        back = chance.randrange(5)
        for _ in range(chance.randrange(12)):
            said = {"sick": chance.random() < 0.9, "injured": chance.random() < 0.1}
            reports.append((back, "csv", said))
            back += chance.choice([1, 2, 3, 3, 3, 4])
        WellnessDay.objects.bulk_create(
            WellnessDay(athlete=athlete, date=rider.day(-back), source=source, values=said)
            for back, source, said in reports
        )
        advice = safety_advice(athlete, today)
        assert advice == advice_on(athlete, current_symptoms(athlete, today), today), reports
        seen.update(advice)
    # Every line that there is.
    assert len(seen) == 6


@pytest.mark.both_databases
def test_a_long_illness_in_a_file_is_above_the_log_until_consent_is_withdrawn(rider, owner):
    rider.upload(csv([{"date": rider.day(-back), "sick": "yes"} for back in (9, 6, 3)]))
    assert "This has lasted over a week" in owner.get("/log/").text
    rider.consent("biometrics", False)
    assert 'class="notice error advice"' not in owner.get("/log/").text
