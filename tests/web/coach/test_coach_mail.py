import datetime as dt

from django.utils import timezone

from agents.jobs import schedule
from athletes import coach_links
from tests.web.coach.coach import Coach


def test_one_digest_a_day_in_the_coachs_zone_if_there_is_news(rider):
    kim = Coach("kim", rider)
    kim.post("account", email=kim.account.email, timezone="America/New_York")
    rider.go_to("13:00", 1)
    kim.work()
    assert kim.mail == []

    rider.go_to("12:59", 1)
    rider.proposal()
    kim.work()
    assert kim.mail == []
    rider.go_to("13:00")
    kim.work()
    kim.work()
    [digest] = kim.mail
    assert digest.subject == "1 athlete to look at, Thu 5 March"
    assert "Proposed to them, Thu 5 Mar: VO2max · 75 min →" in digest.body
    assert rider.athlete.data_accesses.filter(subject__contains="daily email")


def test_downtime_brings_one_digest_and_an_empty_roster_ends_them(rider):
    kim = Coach("kim", rider)
    rider.go_to("12:00", 4)
    rider.proposal()
    kim.work()
    assert len(kim.mail) == 1
    coach_links.part(kim.link_to(rider), rider.origin)
    rider.go_to("12:00", 1)
    kim.work()
    assert len(kim.mail) == 1
    assert not kim.account.jobs.filter(state="open")


def test_a_coach_adds_nothing_to_an_idle_tick(rider, django_assert_num_queries):
    rider.tick()
    with django_assert_num_queries(20, exact=False) as alone:
        schedule.tick(timezone.now())
    Coach("kim", rider)
    rider.work()
    with django_assert_num_queries(len(alone)):
        schedule.tick(timezone.now())


def test_a_proposal_is_mailed_at_once_only_if_the_digest_would_be_late(rider):
    kim = Coach("kim", rider)
    rider.use_mode("supervised")
    rider.overreached(until=0)
    rider.go_to("20:00")
    workout = rider.plan("vo2max", 75, 1, time=dt.time(18))
    rider.run("audit")
    rider.work()
    assert workout.change_items.filter(pending=True)
    assert kim.mail == []

    rider.plan("threshold", 60, 1, time=dt.time(7))
    rider.run("audit")
    rider.work()
    [prompt] = kim.mail
    assert prompt.subject == "ada needs your answer for Wed 4 March"
    assert "Threshold · 60 min →" in prompt.body
    assert rider.athlete.data_accesses.filter(subject="an email about you")


def test_mail_that_is_waiting_follows_a_revocation(rider):
    kim, sam, lee = (Coach(name, rider, biometrics=True) for name in ("kim", "sam", "lee"))
    lee.post("account", email="", timezone="UTC")
    rider.use_mode("supervised")
    rider.proposal()
    coach_links.part(kim.link_to(rider), rider.origin)
    coach_links.share(sam.link_to(rider), False, rider.origin)
    rider.work()
    assert kim.mail == []
    assert "HRV" not in sam.mail[0].body
    assert "no_coach_address" in rider.gates()
