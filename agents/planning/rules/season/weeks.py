"""What each kind of week asks for, before it is laid on the athlete's days."""

import datetime as dt
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Literal

from agents.planning.rules.season.demands import Focus
from agents.planning.rules.season.inputs import PlanInputs
from agents.planning.rules.season.ledger import Role
from agents.planning.rules.season.recent import Recent
from agents.planning.rules.season.result import Week
from agents.planning.rules.season.volume import Volume
from training.dates import DAY, WEEK, monday_of
from training.phases import Phase
from training.sports import CYCLING, HIGH_IMPACT, RUNNING, get_sport

# A week's minutes before it holds one hard session in Base, two in any phase, and three.
FOR_ONE_HARD, FOR_TWO_HARD, FOR_THREE_HARD = 135, 210, 480
# After this long a race, the last week has one hard session and not two.
LONG_RACE = 150
LONG_RIDE, RUN_TO_REHEARSE = 240, 75
LIFTS = {"base": 2, "build": 2, "peak": 1, "taper": 1, "race_week": 0, "recovery": 0}


@dataclass(frozen=True)
class WeekSpec:
    """What a week should hold, if the days allow."""

    focus: Focus
    volume: Volume
    phase: Phase
    type: Literal["loading", "block", "recovery", "taper"]
    # Each a sport and a kind or series, the most important first.
    hard: tuple[tuple[str, str], ...] = ()
    # The sports with a long session, the most important first.
    long: tuple[str, ...] = ()
    # The sport whose long session rehearses the race.
    rehearsed: str = ""
    # By sport: the fewest sessions and the most.
    sessions: dict[str, tuple[int, int]] = field(default_factory=dict)
    lifts: int = 0
    brick: bool = False
    # Days that get a hard session only if no other can.
    not_hard: tuple[dt.date, ...] = ()

    @property
    def is_easy(self) -> bool:
        return self.type in ("recovery", "taper")

    def usual_minutes(self, sport: str, role: Role) -> int:
        usual, fair = get_sport(sport).session_minutes, self.volume.fair[sport]
        if role == "hard":
            return min(max(usual, 60), max(30, 5 * round(0.3 * fair / 5)))
        return min(usual, max(20, 5 * round(fair / max(2, self.sessions[sport][0]) / 5)))


def loading_week(
    inputs: PlanInputs, recent: Recent, focus: Focus, volume: Volume, week: Week, days: int
) -> WeekSpec:
    number = _number(focus, week.monday)
    phase: Phase = "peak" if week.phase == "taper" else week.phase
    sessions = _sessions(inputs, recent, focus, volume, week.monday)
    long = _long_sports(focus)
    # Limits may leave room for only one of two long sessions in full, so they take turns.
    long = long if number % 2 else (*long[1::-1], *long[2:])
    rehearsed = _rehearsed(recent, focus, week.monday) if phase != "base" else ""

    count = 1 + (volume.total >= FOR_TWO_HARD)
    count += len(focus.sports) > 2 and volume.total >= FOR_THREE_HARD
    main = next(iter(focus.sports), "")
    if week.type == "block":
        count *= 2
    elif inputs.model == "block" and phase != "peak":
        # The weeks after a block keep what it gained with one hard session.
        count = 1
    if main in HIGH_IMPACT:
        # A runner keeps an easy run, and race pace in the long run counts as hard.
        runs = min(recent.sessions(main, week.monday), _days_free(inputs))
        count = min(count, 1 if rehearsed == main else 3, max(1, runs - 2))
    if phase == "base" and sum(volume.held.values()) < FOR_ONE_HARD:
        count = 0
    return WeekSpec(
        focus,
        volume,
        phase,
        "block" if week.type == "block" else "loading",
        _hard(focus, phase, number, round(count * days / 7)),
        long,
        rehearsed,
        sessions,
        round(_lifts(inputs, phase, 1 if week.type == "block" else 4) * days / 7),
        _has_bricks(focus),
    )


def recovery_week(
    inputs: PlanInputs, recent: Recent, focus: Focus, volume: Volume, week: Week
) -> WeekSpec:
    is_after_a_peak = week.phase in ("recovery", "race_week")
    fewest = 2 if is_after_a_peak and RUNNING in focus.sports else 3
    sessions = _sessions(inputs, recent, focus, volume, week.monday)
    return WeekSpec(
        focus,
        volume,
        week.phase,
        "recovery",
        long=() if is_after_a_peak else _long_sports(focus),
        sessions={
            sport: (min(least, fewest), max(recent.sessions(sport, week.monday), fewest))
            for sport, (least, _) in sessions.items()
        },
        lifts=_lifts(inputs, week.phase, 1 if focus.sports else 3),
    )


def taper_week(
    inputs: PlanInputs, recent: Recent, focus: Focus, volume: Volume, days: list[dt.date]
) -> WeekSpec:
    """Less time on nearly as many days, with short hard sessions."""
    assert focus.peak
    race, monday = focus.peak.date, monday_of(days[0])
    is_last = race - DAY in days
    is_long_race = (focus.peak.minutes or 0) >= LONG_RACE and not focus.is_multisport
    has_two = volume.total >= 100 and not (is_last and is_long_race)
    # Race week should have a hard day of its own, and the last loading week has had its share.
    own_week = monday_of(race if is_last else race - WEEK)
    phase: Phase = "race_week" if is_last else "taper"
    return WeekSpec(
        focus,
        volume,
        phase,
        "taper",
        _hard(focus, "taper", 0, 1 + has_two),
        _long_sports(focus),
        sessions={
            sport: (least + (least > 2), 6) if is_last else (min(least, 4), 4)
            for sport, (least, _) in _sessions(inputs, recent, focus, volume, monday).items()
        },
        lifts=_lifts(inputs, phase, 3 if not focus.sports else int(volume.total >= 150)),
        brick=_has_bricks(focus) and not is_last,
        not_hard=tuple(day for day in days if day < own_week and race.weekday() > 2),
    )


def _rehearsed(recent: Recent, focus: Focus, monday: dt.date) -> str:
    """Two weeks in three for a ride or a day in the hills, and one in two for a run at pace."""
    number, sports = _number(focus, monday), [s for s in focus.sports if focus.sports[s].rehearsal]
    if sports[:1] == [RUNNING] and not focus.sports[RUNNING].back_to_back:
        is_due = number % 2 == 1
    elif number % 3 or not sports:
        is_due = True
    else:
        # The run has the third week, unless the ride before it is too long for that.
        sports, is_due = sports[1:], focus.longest(sports[0])[0] < LONG_RIDE
    sport = sports[0] if sports and is_due else ""
    is_ready = sport not in HIGH_IMPACT or recent.longest(sport, monday, monday) >= RUN_TO_REHEARSE
    return sport if is_ready else ""


def _number(focus: Focus, monday: dt.date) -> int:
    """Counted towards the peak, so that a rebuild finds each week as it left it."""
    end = monday_of(focus.peak.date) if focus.peak else dt.date.min
    return (monday - end) // WEEK


def _long_sports(focus: Focus) -> tuple[str, ...]:
    return tuple(sport for sport, demands in focus.sports.items() if demands.longest[1])


def _hard(focus: Focus, phase: str, number: int, count: int) -> tuple[tuple[str, str], ...]:
    """The sports take turns, and each works through its list for the phase."""
    sports = [sport for sport, demands in focus.sports.items() if demands.hard]
    if len(sports) > 2 and number % 3 == 1:
        sports = [sports[0], *sports[:0:-1]]
    if count == 1 and focus.is_multisport and number % 2:
        sports = sports[1:] or sports
    turns = list(islice(cycle(sports), count))
    found = []
    for place, sport in enumerate(turns):
        demands, own = focus.sports[sport], turns.count(sport)
        # With room for only one, Peak has the most race-like each week.
        step = (0 if own == 1 and phase == "peak" else number * own) + turns[:place].count(sport)
        is_on_hills = focus.peak and focus.peak.is_hilly and demands.hills and phase != "taper"
        work = demands.hard[phase][step % len(demands.hard[phase])]
        found.append((sport, demands.hills if is_on_hills and step % 4 == 1 else work))
    return tuple(found)


def _sessions(
    inputs: PlanInputs, recent: Recent, focus: Focus, volume: Volume, monday: dt.date
) -> dict[str, tuple[int, int]]:
    """Whoever trains often keeps the habit. A runner adds a run only every month or two."""
    found, days = {}, _days_free(inputs)
    for place, sport in enumerate(focus.sports):
        usual, settled = (recent.sessions(sport, monday - n * WEEK) for n in (0, 5))
        is_sharing = len(focus.sports) > 1
        if focus.is_multisport and focus.is_raced(sport):
            fewest = 2
        else:
            fewest = int(days > 2) if place else 2 if is_sharing else 3
            fewest = max(fewest, 0 if is_sharing else min(usual, int(volume.fair[sport] // 40)))
        found[sport] = (fewest, max(3, usual, settled + 1) if sport in HIGH_IMPACT else 12)
    return found


def _has_bricks(focus: Focus) -> bool:
    return all(sport in focus.sports and focus.is_raced(sport) for sport in (CYCLING, RUNNING))


def _lifts(inputs: PlanInputs, phase: str, most: int) -> int:
    liked, days = inputs.preferences, _days_free(inputs)
    if "strength" not in liked.sports:
        return 0
    if not liked.endurance_sports:
        return min(most, 2 if phase in ("race_week", "recovery") else 4)
    is_main = liked.main_sport == "strength"
    return min(LIFTS[phase] + (is_main and LIFTS[phase] > 0), most, days // (2 if is_main else 3))


def _days_free(inputs: PlanInputs) -> int:
    return sum(map(bool, inputs.availability.weekly_minutes))
