"""This app's part of an account: changes, chat, memory, and the mail that it has written."""

from collections.abc import Iterator

from agents.account import mail_folder
from agents.notify import phone_numbers
from athletes import ownership
from athletes.models import Athlete

# What a graph or a chat holds only while it runs, and the fingerprints of forms.
WITHHELD = {"Run", "Turn.working", "Submission"}


def export(athlete: Athlete) -> Iterator[ownership.File]:
    return ownership.export_tables(athlete, "agents", withheld=WITHHELD)


def erase(athlete: Athlete) -> None:
    mail_folder.erase(athlete)
    phone_numbers.forget_code(athlete)
    ownership.erase_tables(athlete, "agents")
