"""The kind and the sport that a workout's name speaks of, and the sessions in one day's cell."""

import re

from training.metrics.workouts import KINDS
from training.readers.plans.lengths import DETAIL, REPEATS, plain
from training.readers.sports import sport_named
from training.readers.tables.cells import key_of
from training.sports import RUNNING, SPORTS, get_sport

CROSS_TRAINING = "cross_training"
ALIASES = {
    "off": "rest",
    "dayoff": "rest",
    "activerecovery": "recovery",
    "stretching": "mobility",
    "yoga": "mobility",
    "z2": "endurance",
    "zone2": "endurance",
    "sst": "sweet_spot",
    "vo2": "vo2max",
    "gym": "strength",
    "weights": "strength",
    "ftptest": "test",
}
KINDS_BY_KEY = {
    key_of(name): kind.key for kind in KINDS.values() for name in (kind.key, kind.label)
}
KINDS_BY_KEY |= ALIASES
# "Long ride" and "Rest day" name a kind as well as "long" and "rest" do.
FILLERS = dict.fromkeys(("", "day", "session", "workout", "training", "intervals"), "")
FILLERS |= {sport.noun: sport.key for sport in SPORTS if sport.noun not in FILLERS}

RACE_METRES = {r"half[ -]?marathon|^half$": 21_097.5, r"marathon": 42_195.0, r"park ?run": 5000.0}
REST = re.compile(
    r"(?:(?:complete|full|total) )?(?:rest|day off|off|no (?:run|ride|running|riding|training)"
    r"|ruhe(?:tag)?|pause|(?:trainings)?frei|repos|descanso|riposo|rust(?:dag)?|vila|hvile"
    r"|отдых|休息|休養)\b"
)
# "Easy, not tempo" is not tempo.
DENIED = re.compile(r"\b(?:not?|without|avoid) (?:an? |at )?\w+")
# The first that is found wins, so "Pre-race openers" is not a race.
WORDS = (
    ("endurance", r"openers?|(pre|post).?race|race (prep|week)"),
    ("recovery", r"shake.?out"),
    ("test", r"test|assessment|time trial"),
    ("vo2max", r"vo2\w*|v02\w*|z5|zone 5"),
    ("anaerobic", r"anaerobic|z6|zone 6"),
    ("sweet_spot", r"sweet.?spot|sst"),
    ("threshold", r"threshold|ftp|css|over.?unders?|lt|z4|zone 4|cruise|park ?run"),
    ("tempo", r"tempo|z3|zone 3|(race|marathon|goal|half).?(pace|effort|sim\w*)|h?mp|progression"),
    ("sprint", r"sprints|sprint (intervals|workout)"),
    ("long", r"(?<!med.)(?<!medium.)long(?! (intervals|reps|hills))|lsd|lr"),
    ("long", r"langer (dauer)?lauf|sortie longue|tirada larga|lungo|lange duurloop|langpass"),
    ("race", r"race|crit|criterium|^(\w+[ -]){0,2}marathon( \W?\d.*|\W*)$|^half$|^26.2$"),
    ("race", r"^((half|sprint|olympic) )?(ironman|triathlon|duathlon)( 70.3)?\W*$"),
    ("mobility", r"mobility|yoga|stretch\w*|pilates"),
    ("recovery", r"recovery|z1|zone 1"),
    ("endurance", r"easy|endurance|(gen\w*.)?aerobic|base|steady|z2|zone 2|ga|med\w*.long|drills?"),
)
# These say less, so they count only where no other word does.
LOOSE_WORDS = (
    ("strength", r"core|circuits?|s&c"),
    ("vo2max", r"interval\w*|track|speed\w*|repeats|reps|yasso\w*"),
    ("vo2max", r"hills|hill (session|workout|work|sprints|run)|^hill$"),
    ("tempo", r"fartlek|(?<!\d )pace"),
    ("endurance", r"strides|technique|commute|brick|walk"),
)
# "2 x 20" goes without its minutes.
LONG_REPEATS = re.compile(r"x ?([89]|[1-5]\d) ?(min|')|\b[1-4] ?x ?([89]|[12]\d|30)$")
ON_FOOT = re.compile(
    r"\b(marathon|park ?run|strides|fartlek|yasso\w*|track)\b|\d ?x ?\d{1,2}00 ?m?\b|\dk race"
)
CROSS = re.compile(r"\b(cross(?![ -]?(country|fit))\b|cross.?train\w*|x-?train\w*|xt|ct)\b")
KNOWN_SPORTS = {sport.key for sport in SPORTS} - {"other", "training"}
BETWEEN = re.compile(
    r"(\s*[\n\u2028;+&]\s*|\s+/\s+|,\s+|\s+(?:then|and)\s+|\s+(?=p\.?m\b\.?:)"
    r"|(?<=a\.m\.)\s+(?=\d.*p\.m))",
    re.I,
)
# A cell of more is one workout, spelled out.
MOST_PARTS = 12
HALF_OF_DAY = re.compile(r"^\W*[ap]\.?m\b|(?<![\d ])\s*\b[ap]\.?m\W*$", re.IGNORECASE)


def kind_spelled(text: str) -> tuple[str, str] | None:
    """The kind, and perhaps a sport, of a name that says nothing else."""
    key = key_of(text)
    for filler, sport in FILLERS.items():
        if kind := KINDS_BY_KEY.get(key.removesuffix(filler)):
            return kind, sport
    return None


def kind_in(text: str, *, loosely: bool = True) -> str:
    """Blank if no word shows it. In "Long run with 5 km at tempo", the opening decides."""
    words = plain(text).strip(" _")
    if is_rest(words):
        return "rest"
    words = DENIED.sub("", words)
    opening = DETAIL.split(words)[0].split("@")[0].strip()
    first, anywhere = _first(WORDS, opening), _first(WORDS, words)
    # "Easy, with 3 x 10 min at threshold" is not easy, and a "recovery" between repeats is no kind.
    has_repeats = REPEATS.search(words) and not re.search(
        r"strides|walk|drill|swim|x ?\d+ ?s", words
    )
    has_work = (has_repeats and loosely) or (anywhere and KINDS[anywhere].hard)
    if first and not (first == "endurance" and has_work):
        is_between = first == "recovery" and REPEATS.search(words.partition("recovery")[0])
        if not is_between:
            return first
    if anywhere and KINDS[anywhere].hard and anywhere != "race":
        return anywhere
    if not loosely:
        return ""
    if has_repeats:
        return "threshold" if LONG_REPEATS.search(words) else "vo2max"
    return (first == "endurance" and first) or _first(LOOSE_WORDS, words) or anywhere


def is_rest(words: str) -> bool:
    """Of a choice such as "Rest or cross-train", the first is planned."""
    found = REST.match(words)
    return bool(found and re.match(r" ?(day|today|$|or\b|[/(,.!:]|- )", words[found.end() :]))


def sport_in(text: str) -> str:
    words = re.sub(r"^brick\W+(?=.*\b(bike|ride|swim|run))|off (the )?bike", "", plain(text))
    opening = DETAIL.split(words)[0]
    for part in (opening, words):
        if (sport := sport_named(part)) in KNOWN_SPORTS:
            return sport
    if CROSS.search(opening):
        return CROSS_TRAINING
    return RUNNING if ON_FOOT.search(words) else ""


def race_metres(text: str) -> float:
    words = plain(text)
    return next((metres for name, metres in RACE_METRES.items() if re.search(name, words)), 0)


def sessions_in(cell: str) -> list[str]:
    """ "Swim 30 min + run 5 km" is two sessions, and "2 km easy + 5 km tempo" one."""
    first, *rest = BETWEEN.split(re.sub(r"[^\S\n]+", " ", cell.strip()))
    if len(rest) > 2 * MOST_PARTS:
        return [cell.strip()]
    sessions = [first]
    for joint, part in zip(rest[::2], rest[1::2], strict=True):
        before = sessions[-1]
        is_choice = re.search(r"\bor\b", before, re.I) or is_rest(plain(before))
        is_inside = before.count("(") > before.count(")")
        is_another = HALF_OF_DAY.search(part) or _is_another_sport(before, part)
        if before and is_another and not (is_choice or is_inside):
            sessions.append(part)
        else:
            sessions[-1] += joint + part
    return sessions


def _is_another_sport(before: str, part: str) -> bool:
    was, now = (_sport_or_gym(each) for each in (before, part))
    if not now:
        return bool(was) and get_sport(was).in_gym and bool(kind_in(part))
    # A walk is a part of a run, and so are strides.
    is_named = now != RUNNING or any(sport_named(word) == RUNNING for word in part.split())
    return now != was and now != "walking" and is_named and (bool(was) or now != RUNNING)


def _sport_or_gym(text: str) -> str:
    return sport_in(text) or ("strength" if kind_in(text) == "strength" else "")


def _first(table: tuple[tuple[str, str], ...], words: str) -> str:
    return next((kind for kind, each in table if re.search(rf"\b(?:{each})(?!\w)", words)), "")
