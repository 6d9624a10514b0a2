"""What an entry says. It is stored as versioned JSON, and read through `agentlog.reading`."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Any, Literal

Surface = Literal[
    "web",
    "chat",
    "api",
    "assistant",
    "coach_site",
    "email",
    "push",
    "slack",
    "sms",
    "ntfy",
    "calendar",
    "command",
    "scheduler",
]
Mark = Literal["suppressed", "shadow"]


@dataclass(frozen=True)
class Actor:
    role: Literal["agent", "athlete", "coach", "operator"]
    id: int | None = None


AGENT = Actor("agent")
OPERATOR = Actor("operator")


@dataclass(frozen=True)
class Origin:
    """Who acts, through what, and when. Every change requires one."""

    actor: Actor
    surface: Surface
    now: dt.datetime


@dataclass(frozen=True)
class Sentence:
    text: str
    # None means that nobody said, and only the athlete may read it.
    biometric: bool | None = None
    sources: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fact:
    label: str
    value: str | None
    baseline: str | None = None
    note: str = ""
    tipped: bool = False
    evidence: str = ""
    biometric: bool | None = None
    sources: tuple[str, ...] = ()


@dataclass(frozen=True)
class Content:
    summary: Sentence
    # The same line for readers who may not see the values in it.
    summary_without_values: str
    seen: tuple[Fact, ...] = ()
    steps: tuple[str, ...] = ()
    reasoning: tuple[Sentence, ...] = ()
    mark: Mark | None = None
    # For programs. `outcome` is the product's own and any reader's; `receipt` is the athlete's.
    outcome: dict[str, Any] = field(default_factory=dict)
    receipt: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Document:
    """Content as stored, with the part that `append` adds."""

    version: int
    actor: Actor
    surface: Surface
    content: Content


@dataclass(frozen=True)
class BriefReceipt:
    rules_version: Any = None


@dataclass(frozen=True)
class BriefContent:
    """The part of `Content` that an entry's line shows. The rest of a call is most of its size."""

    summary: Sentence
    summary_without_values: str
    mark: Mark | None = None
    outcome: dict[str, Any] = field(default_factory=dict)
    receipt: BriefReceipt = BriefReceipt()


@dataclass(frozen=True)
class BriefDocument:
    version: int
    actor: Actor
    surface: Surface
    content: BriefContent


def public(text: str) -> Sentence:
    """A sentence that holds nothing about the athlete's body."""
    return Sentence(text, biometric=False)


def quoting(source: str, text: str) -> Sentence:
    """Like `public`, for words or times that came from a service and are erased with its data."""
    return Sentence(text, biometric=False, sources=(source,))


def statement(summary: str, *reasons: str | Sentence, **parts: Any) -> Content:
    """Content whose summary and reasons hold nothing about the athlete's body."""
    reasoning = tuple(public(each) if isinstance(each, str) else each for each in reasons)
    return Content(public(summary), summary, reasoning=reasoning, **parts)


def suppressed(gate: str, summary: str, *reasons: str, **outcome: Any) -> Content:
    """The record of an action that a gate stopped."""
    return statement(summary, *reasons, mark="suppressed", outcome={"gate": gate, **outcome})
