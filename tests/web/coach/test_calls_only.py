"""Markers are planted, found by a coach with biometrics, and then sought by one without."""

import re

from agentlog.content import Content, Sentence
from agentlog.kinds import Kind
from agents import memory
from agents.operations import agent_actions
from agents.operations.lessons import MoveCutOff
from agents.operations.personal import ReportIllness
from athletes import coaches
from athletes.transactions import atomic_for
from tests.rider import Rider
from tests.web.coach.coach import Coach

READINGS = ("37 ms", "83 bpm", "HRV", "soreness")
ILLNESS = ("ill", "illness", "fever", "chest", "check-in", "shivering")
PRIVATE = "zebra"


def plant(rider, doc):
    rider.use_mode("supervised")
    workout = rider.plan("vo2max", 75)
    rider.slept(hrv=37, resting_hr=83)
    rider.check_in(soreness=4)
    rider.run()
    rider.work()
    memory.add(rider.athlete, "note", f"My knee is called {PRIVATE}.", rider.origin)
    turn = rider.athlete.turns.create(at=rider.origin.now, question=PRIVATE)
    with atomic_for(rider.athlete, rider.origin) as tx:
        ill = ReportIllness(fever=True, red_flags=("chest_pain",))
        report = agent_actions.relay(tx, ill, turn, key="chat")
    agent_actions.answer(rider.athlete, report.pk, "approve", rider.origin)
    rider.work()
    later = rider.plan("tempo", 60, 1)
    form = {"kind": "tempo", "minutes": 45, "date": rider.day(1), "revision": 1}
    doc.post("override", rider.athlete.pk, later.pk, **form, note="Not if still shivering")
    rider.go_to("08:30", 1)
    rider.tick()
    return workout


def everything(coach, rider, workout):
    coach.work()
    ada = rider.athlete.pk
    pages = [coach.get(name) for name in ("index", "write", "account")]
    pages += [coach.get(name, ada) for name in ("plan", "log", "copy_week")]
    pages += [coach.get(name, ada, workout.pk) for name in ("override", "copy_workout")]
    pages += [coach.get("log", ada, kind=kind) for kind in Kind.values]
    mail = [f"{each.subject} {each.body} {each.alternatives[0].content}" for each in coach.mail]
    # A form's random token could spell anything.
    return re.sub(r'value="\w{64}"', "", " ".join(pages)), " ".join(mail)


def found(words, text):
    return {word for word in words if re.search(rf"\b{word}\b", text, re.IGNORECASE)}


def test_a_calls_only_coach_finds_no_reading_or_illness_anywhere(rider):
    kim, doc = Coach("kim", rider), Coach("doc", rider, biometrics=True)
    workout, ada = plant(rider, doc), rider.athlete.pk
    markers = {*READINGS, *ILLNESS}
    pages, mail = everything(doc, rider, workout)
    assert found({*markers, PRIVATE}, pages) == markers
    assert found(markers, mail) >= {"37 ms", "chest"}

    pages, mail = everything(kim, rider, workout)
    assert "REST" in pages
    assert len(kim.mail) == len(doc.mail) > 2
    assert found({*markers, PRIVATE}, pages + mail) == set()
    for word in ("37 ms", "83 bpm", "fever", "chest", "check-in", "shivering"):
        assert "Nothing matches" not in doc.get("log", ada, q=word)
        assert "Nothing matches" in kim.get("log", ada, q=word)
    for kind in ("check_in", "coach_action", "memory"):
        assert rider.log(kind)
        assert "Nothing matches" in kim.get("log", ada, kind=kind)

    looks = set(
        rider.athlete.data_accesses.filter(viewer=kim.account).values_list(
            "subject", "with_biometrics"
        )
    )
    assert {biometrics for _, biometrics in looks} == {False}
    assert len(looks) == 5
    assert rider.athlete.data_accesses.filter(
        viewer=doc.account, subject="your log", with_biometrics=True
    )


def test_withdrawing_consent_to_biometrics_hides_them_from_every_coach(rider):
    doc = Coach("doc", rider, biometrics=True)
    rider.proposal()
    assert "HRV" in doc.get("index")
    rider.consent("biometrics", False)
    assert "HRV" not in doc.get("index") + doc.get("log", rider.athlete.pk)


def test_an_escalation_heads_the_roster_and_gives_its_cause_only_with_biometrics(rider, clock):
    bea = Rider("bea", clock)
    kim, doc = Coach("kim", rider, bea), Coach("doc", bea, biometrics=True)
    rider.use_mode("supervised")
    rider.proposal()
    with atomic_for(bea.athlete, bea.origin) as tx:
        content = Content(Sentence("You reported fainting.", True), "Advised to seek care.")
        entry = tx.log(Kind.ESCALATION, content)
        bea.athlete.escalations.create(cause="red_flag", entry=entry, began_on=tx.today)
        for link in coaches.links_to(bea.athlete):
            coaches.notify(tx, link, entry)
    bea.work()

    assert "fainting" in doc.get("index")
    assert "fainting" in doc.mail[0].body
    page = kim.get("index")
    assert page.index("Advised to seek care") < page.index(">ada<")
    assert "fainting" not in page + kim.mail[0].body
    bea.athlete.escalations.update(ended_on=bea.day())
    assert "seek care" not in kim.get("index")


def test_which_threshold_would_move_is_kept_from_a_calls_only_coach(rider):
    kim, doc = Coach("kim", rider), Coach("doc", rider, biometrics=True)
    rider.use_mode("supervised")
    with atomic_for(rider.athlete, rider.origin) as tx:
        move = MoveCutOff(dial="overnight_mild", value=1.9)
        agent_actions.propose(tx, move, [], until=rider.day())
    assert "HRV" in doc.get("index")
    assert "Move a cut-off" in kim.get("index") and "HRV" not in kim.get("index")
