"""What a week is training for: the next peak's event, or general fitness."""

import datetime as dt
from dataclasses import dataclass, replace

from agents.planning.rules.season.inputs import PlanInputs, Target
from agents.planning.rules.season.outline import Outline
from training.dates import week_from
from training.events import Demands
from training.sports import get_sport

# Pyramidal work sits mostly just under threshold, and polarised work stays out of that middle.
HARD_KINDS: dict[str, dict[str, tuple[str, ...]]] = {
    "pyramidal": {
        "base": ("sweet_spot", "tempo"),
        "build": ("threshold", "sweet_spot"),
        "peak": ("vo2max", "threshold"),
        "taper": ("threshold", "vo2max"),
    },
    "polarised": {
        "base": ("vo2max", "sprint"),
        "build": ("vo2max", "anaerobic"),
        "peak": ("vo2max", "vo2max"),
        "taper": ("vo2max", "anaerobic"),
    },
    "block": {
        "base": ("threshold", "sweet_spot"),
        "build": ("vo2max", "vo2max", "threshold", "vo2max"),
        "peak": ("vo2max", "threshold"),
        "taper": ("vo2max", "threshold"),
    },
}
# With no event. The long session and the week are counted in the sport's ordinary sessions.
GENERAL_LONGEST, GENERAL_WEEK, GENERAL_TAPER = (1.5, 4), (5, 18), (0.54, 0.46)
# Beside a main sport's 1.
SECOND_SPORT_SHARE, CROSS_TRAINING_SHARE = 0.45, 0.2


@dataclass(frozen=True)
class Focus:
    peak: Target | None
    # By endurance sport, the main one first. Those that the week mostly rules out are not here.
    sports: dict[str, Demands]
    hours: tuple[float, float]
    taper: tuple[float, float]
    # The share of the usual week that belongs to the sports which are ruled out.
    freed: float

    def share(self, sport: str) -> float:
        return self.sports[sport].share / sum(each.share for each in self.sports.values())

    def longest(self, sport: str) -> tuple[int, int]:
        leg = self.peak and self.peak.leg(sport)
        return self.sports[sport].longest_for(leg.minutes) if leg else self.sports[sport].longest

    def is_raced(self, sport: str) -> bool:
        return bool(self.peak and self.peak.leg(sport))

    @property
    def is_multisport(self) -> bool:
        return bool(self.peak and len(self.peak.legs) > 1)


def focus_of(inputs: PlanInputs, outline: Outline, day: dt.date) -> Focus:
    """For the seven days from this one."""
    peak = next((peak for peak in outline.peaks if peak.date >= day), None)
    event, liked = peak and peak.event, inputs.preferences
    wanted = {s: _in_model(inputs, each) for s, each in event.training.items()} if event else {}
    for sport in liked.endurance_sports:
        if not wanted:
            wanted[sport] = _general(inputs, sport)
        elif event:
            wanted.setdefault(sport, Demands((0, 0), {}, share=CROSS_TRAINING_SHARE))
        else:
            wanted[sport] = Demands((0, 0), HARD_KINDS[inputs.model], share=SECOND_SPORT_SHARE)
    days = {s: sum(liked.allows(s, each) for each in week_from(day)) for s in wanted}
    sports = {s: each for s, each in wanted.items() if days[s] >= min(4, max(*days.values(), 1))}
    kept, whole = (sum(each.share for each in some.values()) for some in (sports, wanted))
    if sports and not any(each.longest[1] for each in sports.values()):
        # The sport that stands in for an injured athlete's main one has the key sessions too.
        stand_in = next(iter(sports))
        sports[stand_in] = _general(inputs, stand_in)
    session = max((get_sport(sport).session_minutes for sport in wanted), default=0) / 60
    general = (GENERAL_WEEK[0] * session, GENERAL_WEEK[1] * session)
    hours, taper = (event.hours, event.taper) if event else (general, GENERAL_TAPER)
    return Focus(peak, sports, hours, taper, 1 - kept / whole if whole else 0)


def _general(inputs: PlanInputs, sport: str) -> Demands:
    least, most = (int(each * get_sport(sport).session_minutes) for each in GENERAL_LONGEST)
    return Demands((least, most), HARD_KINDS[inputs.model])


def _in_model(inputs: PlanInputs, demands: Demands) -> Demands:
    """The model has its say in Base. After that, the event has."""
    if inputs.model != "polarised":
        return demands
    return replace(demands, hard=demands.hard | {"base": HARD_KINDS["polarised"]["base"]})
