"""Every event, read once from its data file. All of their figures are coaching convention."""

import tomllib
from dataclasses import dataclass, field
from importlib import resources

from pydantic import TypeAdapter

DATA = resources.files("training.events") / "data"


@dataclass(frozen=True)
class Leg:
    sport: str
    km: float
    # What a middling club athlete takes.
    minutes: int
    climbing_m: int = 0


@dataclass(frozen=True)
class Demands:
    """What an event asks of the training in one sport.

    A hard or long session is named by its kind, or by a series in the library.
    """

    # The range of the longest session, in minutes.
    longest: tuple[int, int]
    # By phase, and taken in turn.
    hard: dict[str, tuple[str, ...]]
    # Where the event's length varies, the longest session is these shares of it, within `longest`.
    longest_share: tuple[float, float] | None = None
    # The long session that rehearses the event, on every other week after Base.
    rehearsal: str = ""
    # What takes the place of every other hard session when the course is hilly.
    hills: str = ""
    # Of the week's time.
    share: float = 1.0
    # Whether a second long day follows the first, after Base.
    back_to_back: bool = False

    def longest_for(self, race_minutes: int) -> tuple[int, int]:
        if not self.longest_share:
            return self.longest
        least, most = self.longest
        low, high = (min(max(each * race_minutes, least), most) for each in self.longest_share)
        # The long session is never the whole of the range's top, which may be all that there is.
        return min(-5 * int(-low // 5), most - 30), max(5 * int(high // 5), least + 30)


@dataclass(frozen=True)
class Event:
    # Its file's name. Goals store it, so it is never changed.
    key: str
    label: str
    # In a sentence: "a marathon".
    noun: str
    legs: tuple[Leg, ...]
    # By sport, the main one first.
    training: dict[str, Demands] = field(compare=False)
    # A week at the season's height: the least that prepares for it, and the most that helps.
    hours: tuple[float, float]
    # The taper's two weeks, as shares of the last loading week's minutes.
    taper: tuple[float, float]
    # With nothing hard or long, afterwards. A slow race on foot may need more.
    recovery_days: int
    # The longest session comes at least this long before it.
    last_long_days: int = 14
    # Whether its name fixes its distance.
    standard: bool = False
    # Whether the bunch sets its speed, whatever one rider can do.
    bunch: bool = False
    # The event to suggest when this one is out of reach.
    shorter: str = ""

    @property
    def sports(self) -> tuple[str, ...]:
        return tuple(self.training)

    @property
    def km(self) -> float:
        return sum(leg.km for leg in self.legs)


def _read() -> list[Event]:
    reader = TypeAdapter(Event)
    events = [
        reader.validate_python(
            {"key": file.name.removesuffix(".toml"), **tomllib.loads(file.read_text("utf-8"))}
        )
        for file in DATA.iterdir()
    ]
    return sorted(events, key=lambda each: (len(each.legs), each.sports, each.km))


EVENTS = {event.key: event for event in _read()}
