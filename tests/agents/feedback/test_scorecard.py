from agents.feedback import tallies
from agents.feedback.scorecard import Average, scorecard
from agents.feedback.tallies import Acceptance, Adherence, Share
from agents.planning import outcomes
from tests.agents.planning.scenes import bad_day


def did(rider, workout, rpe):
    workout.refresh_from_db()
    outcomes.mark_done(rider.athlete, workout.pk, workout.minutes, rpe, rider.origin)
    rider.work()


def card(rider, first=-30, last=0):
    return scorecard(rider.athlete, rider.day(first), rider.day(last), today=rider.day())


def test_it_counts_a_week_by_what_was_done(rider):
    rider.set(veto_hours=0)
    workout, change = bad_day(rider)
    rider.answer(change, "approve")
    did(rider, workout, rpe=2)
    workout, change = bad_day(rider)
    rider.answer(change, "reject")
    did(rider, workout, rpe=9)
    workout, change = bad_day(rider)
    rider.answer(change, "approve")
    rider.answer(change, "undo")
    outcomes.mark_skipped(rider.athlete, workout.pk, True, rider.origin)
    bad_day(rider)
    rider.go_to("08:00", 1)
    rider.plan("endurance", 60)
    rider.slept(hrv=60, resting_hr=50)
    rider.tick()

    week = card(rider)
    assert week.calls == {"GO": 1, "MODIFY": 4, "REST": 0}
    assert week.acceptance == Acceptance(accepted=1, rejected=1, undone=1, unanswered=1)
    assert week.adherence == Adherence(done=2, skipped=1, unknown=1)
    assert (week.followed.days, week.overrode.days, week.unknown_days) == (2, 1, 1)
    assert (week.followed.effort.values, week.overrode.effort.values) == ((2,), (9,))
    # A session that is only taken on trust earns no marks.
    assert week.followed.effectiveness.values == week.overrode.effectiveness.values == ()

    one_day = card(rider, -3, -3)
    assert (one_day.calls["MODIFY"], one_day.acceptance) == (1, Acceptance(rejected=1))
    assert one_day.overrode.go_next_morning == Share(0, 1)


def test_accepting_and_then_riding_hard_is_an_override(rider):
    rider.answer(bad_day(rider)[1], "approve")
    rider.rode([110], until=0)
    assert (card(rider).followed.days, card(rider).overrode.days) == (0, 1)


def test_acceptance_and_adherence_read_no_content(rider, django_assert_num_queries):
    rider.use_mode("auto")
    bad_day(rider)
    rider.answer(bad_day(rider)[1], "undo")
    period = (rider.athlete, rider.day(-365), rider.day())
    with django_assert_num_queries(3) as queries:
        assert tallies.acceptance(*period) == Acceptance(automatic_kept=1, automatic_undone=1)
        assert tallies.adherence(*period, today=rider.day()) == Adherence(0, 0, unknown=1)
    assert "ciphertext" not in str(queries.captured_queries)


def test_fewer_than_ten_cases_give_no_figure():
    assert (Share(9, 9).percent, Share(9, 10).percent) == (None, 90)
    assert (Average((4,) * 9).mean, Average((4,) * 10).mean) == (None, 4)
