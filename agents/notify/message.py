"""A message as every channel receives it, to lay out in its own way."""

from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse


class Button(NamedTuple):
    label: str
    url: str


@dataclass(frozen=True)
class Note:
    """What there is to say about one entry of the log."""

    headline: str
    # Where a tap on a notification leads.
    page: str
    lead: str = ""
    # The weightiest first. Only email has room for more than one.
    reasons: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    # Whether its buttons work without logging in.
    signed: bool = False
    # For email alone: prose to set out in place of the reasons, and a link for the small print.
    paragraphs: tuple[str, ...] = ()
    footnote: Button | None = None

    @property
    def title(self) -> str:
        return f"{self.lead}: {self.headline}" if self.lead else self.headline

    @property
    def text(self) -> str:
        stop = "" if self.title.endswith((".", "?", "!")) else "."
        return " ".join([self.title + stop, *self.reasons[:1]])

    @property
    def links(self) -> tuple[Button, ...]:
        """For a channel that has only text, and so nothing else to tap."""
        return self.buttons or (Button("Open", self.page),)


@dataclass(frozen=True)
class Message:
    # The same on every attempt to deliver it.
    key: str
    notes: tuple[Note, ...]
    # Safety advice. Every channel puts it first, and shortens anything else before it.
    advice: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        first, *others = self.notes
        return first.title + (f" (and {len(others)} more)" if others else "")

    @property
    def page(self) -> str:
        return address_of("log") if self.notes[1:] else self.notes[0].page


def address_of(name: str, *arguments: object) -> str:
    return settings.SOIGNEUR_URL + reverse(name, args=arguments)


def clipped(text: str, size: int) -> str:
    """To at most `size` bytes, which is how push services count."""
    if len(data := text.encode()) <= size:
        return text
    return data[: size - 3].decode(errors="ignore") + "…"
