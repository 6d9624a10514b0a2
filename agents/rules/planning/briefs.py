"""What each kind of week asks for, under each training model."""

from agents.rules.planning.effort import Effort
from agents.rules.planning.request import Request
from agents.rules.planning.roles import Brief
from agents.rules.planning.season import Week

# A whole week's typical load for a minute, to turn a load into a first guess at its time.
LOAD_PER_MINUTE = {"cycling": 0.85, "running": 1.0, "strength": 0.6}
# A week needs this much load for each hard session in it.
LOAD_PER_HARD_DAY = 95

# Pyramidal work sits mostly just under threshold, and polarised work stays out of that middle.
HARD_KINDS = {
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
    # The weeks after a block keep what it gained with one hard session.
    "block": {
        "base": ("threshold",),
        "build": ("vo2max",),
        "peak": ("vo2max", "threshold"),
        "taper": ("vo2max", "threshold"),
    },
}
BLOCK_KINDS = {
    "base": ("threshold", "sweet_spot", "threshold", "sweet_spot"),
    "build": ("vo2max", "vo2max", "threshold", "vo2max"),
}


def loading_brief(request: Request, effort: Effort, week: Week, load: float) -> Brief:
    is_block = week.type == "block"
    phase = week.phase if week.phase in ("base", "build") else "peak"
    kinds = BLOCK_KINDS[phase] if is_block else HARD_KINDS[request.model][phase]
    if request.preferences.sports[0] == "running":
        kinds = kinds[:3]
    # A newcomer's first weeks are all easy.
    affordable = max(int(load // LOAD_PER_HARD_DAY), 0 if phase == "base" else 1)
    return Brief(
        minutes_for(request, load),
        kinds[:affordable],
        _lifts(request, effort, 2 if phase == "base" and not is_block else 1),
        long=not is_block or affordable > len(kinds),
        specific=phase != "base" and request.model != "polarised",
        block=is_block,
        rest_day=effort.rest_day,
    )


def recovery_brief(request: Request, effort: Effort, load: float) -> Brief:
    return Brief(minutes_for(request, load), lifts=_lifts(request, effort, 1), long=True)


def taper_brief(request: Request, effort: Effort, minutes: float, is_last: bool) -> Brief:
    """Less time, with as many hard days as that time can hold."""
    kinds = HARD_KINDS[request.model]["taper"]
    hard_days = 2 if minutes >= (240 if is_last else 150) else 1
    lifts = _lifts(request, effort, 0 if is_last or minutes < 150 else 1)
    return Brief(minutes, kinds[:hard_days], lifts, sessions=min(6, int(minutes // 40)))


def minutes_for(request: Request, load: float) -> float:
    return load / LOAD_PER_MINUTE[request.preferences.sports[0]]


def _lifts(request: Request, effort: Effort, beside_endurance: int) -> int:
    sports = request.preferences.sports
    if sports == ("strength",):
        return beside_endurance + 2 if beside_endurance else 3
    if "strength" not in sports:
        return 0
    days = sum(minutes > 0 for minutes in request.availability.weekly_minutes)
    wanted = beside_endurance + (sports[0] == "strength")
    return min(wanted, effort.most_lifts, days // 2 if sports[0] == "strength" else days // 3)
