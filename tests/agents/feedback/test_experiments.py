import pytest

from agents.account.onboarding import onboard
from agents.feedback import experiments
from agents.feedback.experiment_results import results_of
from agents.feedback.rules.estimates import estimate
from athletes import accounts
from athletes.consent import set_consent
from athletes.models import Purpose
from athletes.transactions import Refused
from tests.rider import Rider, now_is


def style_of(rider):
    rider.work()
    rider.athlete.refresh_from_db()
    return rider.athlete.style


def test_only_those_who_opt_in_are_assigned_and_their_arm_is_stable(rider):
    experiments.start("style", rider.origin)
    assert (style_of(rider), rider.log("experiment")) == ("balanced", [])

    rider.consent("experiments", True)
    arm = style_of(rider)
    assert rider.log("experiment")[0].outcome["arm"] == arm != "balanced"
    rider.consent("experiments", False)
    assert (style_of(rider), rider.athlete.assignments.count()) == ("balanced", 0)
    rider.consent("experiments", True)
    assert style_of(rider) == arm

    with pytest.raises(Refused, match="End the running"):
        experiments.start("mode", rider.origin)
    experiments.end(rider.origin)
    assert (style_of(rider), rider.athlete.assignments.count()) == ("balanced", 1)


def test_a_setting_changed_meanwhile_is_left_alone(rider):
    rider.consent("experiments", True)
    experiments.start("style", rider.origin)
    other = {"cautious": "bold", "bold": "cautious"}[style_of(rider)]
    rider.set(style=other)
    experiments.end(rider.origin)
    assert style_of(rider) == other


def test_nobody_is_made_automatic_without_that_consent(rider):
    rider.consent("experiments", True)
    experiments.start("mode", rider.origin)
    rider.work()
    assert "not_eligible" in rider.gates()
    assert not rider.athlete.assignments.exists()


def test_results_hide_groups_under_five(rider, clock, client):
    experiment, riders = experiments.start("style", rider.origin), []
    for number in range(5):
        riders.append(each := Rider(f"rider{number}", clock))
        each.consent("experiments", True)
        each.athlete.assignments.create(experiment=experiment, arm="bold", first_day=each.day(-9))
        each.check_in(sick=number < 2)
        each.plan("endurance", 60, offset=-1)
    riders[0].rode([50])

    arm = results_of(experiment.assignments.all(), rider.origin.now)
    accepted, done, thumbs, ill = arm.estimates
    assert (arm.athletes, accepted, thumbs, done.mean, ill.mean) == (5, None, None, 20, 4)
    rider.athlete.is_staff = True
    rider.athlete.save()
    client.force_login(rider.athlete)
    assert "4.0%" in client.get("/operator/experiments/").text

    riders[0].consent("experiments", False)
    arm = results_of(experiment.assignments.all(), rider.origin.now)
    assert (arm.athletes, arm.estimates) == (None, [None] * 4)
    assert client.get("/operator/experiments/").text.count("Too few") == 10


def test_the_interval_is_students():
    found = estimate([40, 45, 50, 55, 60])
    assert (found.mean, found.high) == (50, pytest.approx(59.82, abs=0.05))


def test_withdrawing_gives_the_mode_back_before_a_waiting_job_runs(rider, owner, monkeypatch):
    monkeypatch.setattr(experiments, "arm_of", lambda *_: "auto")
    for purpose in ("automatic_changes", "experiments"):
        rider.consent(purpose, True)
    experiments.start("mode", rider.origin)
    rider.work()
    workout = rider.plan("vo2max", 75)
    rider.slept_badly()
    rider.queue("morning")
    assert rider.athlete.mode == "auto"

    owner.post("/privacy/consent/", {"purpose": "experiments", "answer": "withdraw"})
    rider.work()
    assert now_is(workout) == ("vo2max", 75)


def test_the_consent_page_says_what_an_experiment_does(owner):
    words = owner.get("/privacy/").text.split('id="experiments"')[1].split("Without")[0]
    assert all(word in words for word in ("automatic", "bold", "days ill"))


def test_someone_who_consented_before_onboarding_joins_then(rider):
    experiments.start("style", rider.origin)
    late = accounts.create_account("late")
    set_consent(late, Purpose.EXPERIMENTS, True, rider.origin)
    onboard(late, {}, {}, rider.origin, biometrics=False)
    assert late.assignments.get().arm == late.style
