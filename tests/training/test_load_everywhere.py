import pytest

from athletes.models import Measure
from athletes.thresholds import set_threshold
from tests.web.pages.charts import chart_data, record, words


def test_a_run_has_one_load_on_every_page_before_and_after_a_threshold_changes(rider, owner):
    run = record(rider, 1, sport="running", power=300, heart_rate=150)
    loads = []
    for lthr in (150, 175):
        set_threshold(rider.athlete, Measure.LTHR, lthr, rider.day(-30), rider.origin)
        rider.work()
        run.refresh_from_db()
        loads.append(run.load)

        assert f"Load {run.load:.0f} from heart rate" in words(owner.get("/activities/"))
        assert f"Load TSS {run.load:.0f}" in words(owner.get(f"/activities/{run.pk}/"))
        charted = chart_data(owner.get("/fitness/"), "chart")["load"]
        assert max(filter(None, charted)) == pytest.approx(run.load, abs=0.001)
    assert loads[0] == pytest.approx(100, abs=0.1)
    assert loads[1] < 70
