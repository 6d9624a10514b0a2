from agents.notify import sms as texting
from agents.notify.message import Message, Note
from agents.readiness.rules.signals import SIGNALS
from training.library import TEMPLATES


def send(rider, *headlines):
    for start in range(0, len(headlines), 10):
        notes = [Note(each, "https://example.org/") for each in headlines[start : start + 10]]
        texting.send(rider.athlete, Message("key", tuple(notes)), rider.origin)


def test_no_workout_or_signal_makes_a_text_cost_double(rider, sms):
    names = [each.name for each in TEMPLATES.values()]
    send(rider, *names, *(str(each) for each in SIGNALS.values()))
    assert not sms.costly_characters
    assert all(
        name.replace("×", "x") in "".join(sms.texts)
        for name in names
        if "×" in name and "–" not in name
    )


def test_the_athletes_own_letters_are_kept_whatever_they_cost(rider, sms):
    send(rider, "Łódź 3 × 10")
    assert sms.texts[0].startswith("Łódź 3 x 10")
