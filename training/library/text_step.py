"""One step of the text form, such as "Over 2m 105% 95rpm", read and written."""

import re
from dataclasses import replace

from training.library.scale import MILE_M, PACE_METRES, YARD_M, clock
from training.library.steps import Role, Step, Target, Unit
from training.library.written import Draft, UnreadableWorkout
from training.sports import get_sport


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


N = r"\d{1,6}(?:[.,]\d{1,4})?"
# Not the tail of a word, a number or a pace.
START, END = r"(?<![\w.:/])(?<!\d,)", r"(?![a-z0-9])"
TO = r" ?(?:-|to|->) ?"
HOURS, MINUTES, SECONDS = r"(?:hours?|hrs?|h)", r"(?:minutes?|mins?|m|')", r'(?:seconds?|secs?|s|")'
METRES = {"mtrs?|met(?:er|re)s?": 1, "kms?|k": 1000, "mi|miles?": MILE_M, "y|yr?ds?|yards?": YARD_M}
PER = "|".join(PACE_METRES)

DISTANCE = _pattern(rf"{START}({N}) ?({'|'.join(METRES)}){END}")
TIME = _pattern(
    rf"{START}(?=\d)(?:(?P<h>{N}) ?{HOURS}(?![a-z]) ?)?(?:(?P<m>{N}) ?{MINUTES}(?![a-z]) ?)?"
    rf"(?:(?P<s>{N}) ?{SECONDS}|(?<=[hm'])(?P<rest>\d\d)(?![%.,:]))?(?<=[^ ])(?<![.,]){END}"
)
# "5 km pace" and "20 min power" say how hard, and not how long.
DESCRIBES = _pattern(r" (race )?(pace|effort|power|speed)\b")
SPELLED = "two|three|four|five|six|seven|eight|nine|ten"
COUNTS = {"twice": 2} | {word: count for count, word in enumerate(SPELLED.split("|"), 2)}
COUNT = r"\d{1,6}"
TIMES = _pattern(
    rf"(?:{START}(?:({COUNT}) ?[x*]|({COUNT}|{SPELLED}) ?(?:times|rounds|reps|repeats|sets))"
    rf"(?![a-z])|{START}x ?({COUNT}){END}|\brepeat:? ({COUNT})\b(?: ?(?:x|times)\b)?|\b(twice)\b)"
    r"(?! ?(?:x|times)?(?: a | per | each |/)week| weekly)"
)
CADENCE = _pattern(rf"{START}(\d{{1,4}})(?: ?rpm)?(?:{TO}(\d{{1,4}}))? ?(?:rpm|spm){END}")
HEART = r"(?:hr|heart rate)"
MEASURE = (
    rf"ftp|lthr|threshold {HEART}|max ?{HEART}|hr ?max|mhr|{HEART}|(?:threshold )?pace|css|power"
)
OF = rf"(?: ?(?P<bracket>\()?(?:of )?(?P<of>{MEASURE})\b(?(bracket)\)))?"
TARGETS: dict[Unit, re.Pattern[str]] = {
    "percent": _pattern(rf"{START}(?P<a>{N})(?: ?%?(?: ?ftp)?{TO}(?P<b>{N}))? ?%{OF}"),
    "watts": _pattern(rf"{START}(?P<a>{N})(?: ?w?{TO}(?P<b>{N}))? ?(?:watts?|w){END}"),
    "bpm": _pattern(rf"{START}(?P<a>{N})(?:(?: ?bpm)?{TO}(?P<b>{N}))? ?bpm{END}(?: hr\b)?"),
    "zone": _pattern(rf"{START}z(?:one ?)?(?P<a>\d)(?:{TO}(?:z(?:one ?)?)?(?P<b>\d))?{END}{OF}"),
    "pace": _pattern(
        rf"{START}(?P<a>\d\d?:[0-5]\d)(?:(?: ?/(?P<first>{PER}))?{TO}(?P<b>\d\d?:[0-5]\d))?"
        rf"(?:(?: ?min)? ?/ ?(?P<per>{PER})(?:le)?{END}(?: pace\b)?| pace\b)"
    ),
}
# Straight after or before a figure, these make it something other than a target.
NOT_A_TARGET = _pattern(
    r" ?(?:/ ?kg|\(?of\b|max$|(?:grade|gradient|incline|slope)\b|(?:[\w-]+ ){1,2}pace\b"
    r"|(?:above|below|over|under) (?:ftp|threshold|lthr))"
)
RELATIVE = _pattern(r"\b(?:ftp|threshold|lthr)(?: ?\+ ?| ?-)$")
# Any less is a hill's gradient, or a fraction with a percent sign. Nought is a rest.
LEAST_PERCENT, STEEPEST_HILL = 3, 20
RAMP, FREE = _pattern(r"\bramp(?:ing)?\b(?: (up|down)\b)?"), _pattern(r"\bfree ?ride\b")
FROM_TO = _pattern(r"[\d%w] ?-> ?z?\d|\bfrom z?\d[^ ]*(?: ftp)? to z?\d")
INTENSITY = _pattern(r"\bintensity=(\w+)")
# These tell intervals.icu what a device should display.
DISPLAY = _pattern(r" (?:hidepower|(?:power|hr)=(?:lap|\d+s))\b")
ROLES: dict[str, Role] = {
    "warmup": "warmup",
    "cooldown": "cooldown",
    "recovery": "recovery",
    "rest": "recovery",
    "active": "work",
    "interval": "work",
}
ASIDE = _pattern(r"\([^()]*\)")
# They may follow a target without being one.
HARMLESS_NUMBERS = _pattern(r"\bvo2|\brpe:? ?\d\d?(-\d\d?)?(/10)?|\b\d\d?k (race )?(pace|effort)")
MEASURES = _pattern(r"%|\b(lthr|hrr?|heart rate|mmp|map|bpm)\b")
JOINING = _pattern(r"(?:\b(?:at|for|in|from|with|cadence)\b|[-@:,;|~/+. ])*")
SUFFIXES = {"lthr": "% LTHR", "max_hr": "% HR", "watts": "w", "bpm": "bpm"}
GAP = "\0"


def read_step(text: str, sport: str) -> Draft:
    """From a line without its bullet. The caller adds the line's number to a refusal."""
    if TIMES.search(text):
        raise UnreadableWorkout("Put a repeat such as “4x” on a line of its own, above its steps.")
    text = DISPLAY.sub("", text)
    length = _only_length(text)
    before, after = text[: length.start()], text[length.end() :]
    if re.search(r"(\d|\d ?-|\d to|\d/|\d:|^-) ?$", before) and not _names_a_step(before):
        raise UnreadableWorkout(f"Give one length, in place of “{text[: length.end()]}”.")
    draft = _lasting(length)
    is_from_to = bool(FROM_TO.search(after))

    if negative := re.match(r" -\d\S*", after):
        raise UnreadableWorkout(f"“{negative[0].strip()}” is not understood. Leave out its minus.")
    after, intensity = _take(INTENSITY, after)
    if intensity and intensity[1].lower() not in ROLES:
        raise UnreadableWorkout(f"“{intensity[0]}” is not understood.")
    after, cadence = _take(CADENCE, after)
    after, free = _take(FREE, after)
    after, target, falls = _take_target(after, sport)
    if not target and not free:
        before, target, falls = _take_target(before, sport)
    after, ramp = _take(RAMP, after)
    if ramp and (not target or target.low == target.high):
        raise UnreadableWorkout("A ramp needs its two ends, as in “ramp 50-75%”.")
    ramp = ramp or RAMP.search(before)
    left = HARMLESS_NUMBERS.sub("", ASIDE.sub("", after) if target else after)
    if odd := re.search(r"[^\s\0]*\d[^\s\0]*", left) or MEASURES.search(left):
        raise UnreadableWorkout(
            f"“{odd[0]}” is not understood. A step has one length and one target, as in “5m 90%”."
        )
    cue = _cue(before, after)
    if target and not target.is_heart_rate and re.fullmatch(rf"(?i)lthr|{HEART}", cue):
        raise UnreadableWorkout(f"Put “{cue}” after the target, as in “10m Z2 HR”.")
    minutes = draft.seconds / 60
    if re.fullmatch(r"\d+ ?[mM]", length[0]) and _could_be_metres(minutes, sport, target, cue):
        raise UnreadableWorkout(
            f"“m” means minutes. Write {minutes:.0f}mtr for metres, or {minutes:.0f}min."
        )
    return replace(
        draft,
        target=target,
        ramp=bool(ramp) or is_from_to,
        falls=falls or bool(ramp and ramp[0].lower().endswith("down")),
        by_feel=bool(free),
        cue=cue,
        cadence=cadence and _ordered(int(cadence[1]), int(cadence[2] or cadence[1])),
        role=ROLES[intensity[1].lower()] if intensity else None,
    )


def lengths_in(text: str) -> list[re.Match[str]]:
    found = [*DISTANCE.finditer(text), *(each for each in TIME.finditer(text) if each[0])]
    return [each for each in found if not DESCRIBES.match(text, each.end())] or found


def has_target(text: str) -> bool:
    return any(pattern.search(text) for pattern in (*TARGETS.values(), FREE))


def _names_a_step(before: str) -> bool:
    """As "Interval 2" and "Z2" do. "10-" and "1 1/" are the start of a length."""
    return bool(re.search(r"[^\W\d] ?#?\d+(/\d+)?( -|:)? $|rpm $", before))


def _only_length(text: str) -> re.Match[str]:
    found = lengths_in(text)
    if not found:
        raise UnreadableWorkout("A step needs a length, such as 10m, 30s or 2km.")
    if len(found) > 1:
        first, second = sorted(found, key=lambda each: each.start())[:2]
        raise UnreadableWorkout(
            f"It has two lengths, {first[0]} and {second[0]}. Give each step a line of its own."
        )
    return found[0]


def _lasting(length: re.Match[str]) -> Draft:
    if length.re is DISTANCE:
        unit = next(size for name, size in METRES.items() if re.fullmatch(name, length[2].lower()))
        # Nobody gives metres to three places, so this point groups thousands.
        figure = re.sub(r"\.(?=\d{3}$)", "", length[1]) if unit <= 1 else length[1]
        return Draft(metres=round(_number(figure) * unit))
    hours, minutes, seconds, rest = (_number(each or "0") for each in length.groups())
    seconds += rest if length["m"] else 60 * rest
    return Draft(seconds=round(3600 * hours + 60 * minutes + seconds))


def _could_be_metres(figure: float, sport: str, target: Target | None, cue: str = "") -> bool:
    described = get_sport(sport)
    # Nobody keeps these up for half an hour.
    is_fast = re.search(r"(?i)\b(stride|sprint)s?\b", cue) and not target
    if target and target.unit in ("percent", "zone"):
        is_fast = target.low >= (110 if target.unit == "percent" else 5)
    least, unit = (25, 25) if described.under_water else (30, 10) if is_fast else (100, 50)
    if described.on == "wheels":
        least, unit = 200, 100
    return figure >= least and not figure % unit


def _take(pattern: re.Pattern[str], text: str) -> tuple[str, re.Match[str] | None]:
    return pattern.sub(GAP, text, count=1), pattern.search(text)


def _take_target(text: str, sport: str) -> tuple[str, Target | None, bool]:
    """What is left of the text, its first target, and whether that is written hardest first."""
    found = [(match, unit) for unit, each in TARGETS.items() if (match := each.search(text))]
    if not found:
        return text, None, False
    match, unit = min(found, key=lambda each: each[0].start())
    first, last = _number(match["a"]), _number(match["b"] or match["a"])
    before, after = text[: match.start()], text[match.end() :]
    left, of = before + GAP + after, (match.groupdict().get("of") or "").lower()
    is_slight = unit == "percent" and 0 < max(first, last) <= STEEPEST_HILL
    if (
        (unit in ("percent", "watts") and not of and NOT_A_TARGET.match(after.rstrip(GAP + " ")))
        or RELATIVE.search(before)
        or (is_slight and (max(first, last) < LEAST_PERCENT or re.match(r"(?i) hill", after)))
    ):
        raise UnreadableWorkout(
            f"“{text.replace(GAP, '').strip()}” is not a target. Write one such as 75%, 220w or Z2."
        )
    if unit == "pace":
        usual = "100m" if get_sport(sport).under_water else "km"
        per = (match["per"] or match["first"] or usual).lower()
        if (match["first"] or per).lower() != per:
            raise UnreadableWorkout("Give both ends of a pace in the same unit.")
        return left, Target(unit, max(first, last), min(first, last), per), first < last
    if re.search(HEART, of.replace("threshold", "")):
        of_threshold = of.startswith(("lthr", "threshold"))
        unit = "heart_zone" if unit == "zone" else "lthr" if of_threshold else "max_hr"
    elif of.endswith(("pace", "css")) and get_sport(sport).on == "wheels":
        raise UnreadableWorkout("A pace is for runs and swims, and this is a ride.")
    return left, Target(unit, min(first, last), max(first, last)), first > last


def _number(text: str) -> float:
    minutes, colon, seconds = text.partition(":")
    if colon:
        return 60 * int(minutes) + int(seconds)
    return float(re.sub(r"(?<=[1-9]),(?=\d{3}$)", "", text).replace(",", "."))


def _ordered(one: int, other: int) -> tuple[int, int]:
    return min(one, other), max(one, other)


def _cue(before: str, after: str) -> str:
    words = re.sub(rf"\([\s,]*{GAP}[\s,{GAP}]*\)", GAP, f"{before}{GAP}{after}")
    first, *others = words.split(GAP)
    parts = [re.sub(r"( (for|at)|[-@:,;|~ ])+$", "", first.lstrip("| "))]
    parts += [
        part.strip("-@:,;|~ ") for part in others if not JOINING.fullmatch(part.strip("()[] "))
    ]
    return " ".join(filter(None, parts))


def write_step(step: Step, sport: str, *, with_target: bool = True) -> str:
    """Without its bullet or its role. A cue loses any word that would be read as something else."""
    words = [_distance(step.metres) if step.metres else _time(step, sport)]
    if with_target:
        is_ramp = step.ramp and _given(step).low != _given(step).high
        words += ["ramp"] * is_ramp + [_target(step, sport)]
    if step.by_feel and (with_target or get_sport(sport).on == "wheels"):
        words.append("freeride")
    if step.cadence:
        words.append(f"{_span(*map(str, step.cadence))}rpm")
    bare = " ".join(words)
    plain = re.sub(r"(?i)\S*\d\S*|\bramp\b", "", step.label)
    for cue in (step.label, " ".join(plain.split())):
        try:
            read, meant = read_step(f"{cue} {bare}", sport), read_step(bare, sport)
        except UnreadableWorkout:
            continue
        if replace(read, cue="", ramp=read.ramp and step.low != step.high) == meant:
            return f"{cue} {bare}".strip()
    return bare


def _time(step: Step, sport: str) -> str:
    seconds = step.seconds
    parts = {"h": seconds // 3600, "m": seconds // 60 % 60, "s": seconds % 60}
    text = "".join(f"{count}{unit}" for unit, count in parts.items() if count)
    is_unclear = seconds < 3600 and _could_be_metres(seconds / 60, sport, _given(step))
    return f"{text}0s" if is_unclear else text


def _distance(metres: int) -> str:
    if metres >= 1000 and not metres % 100:
        return f"{metres / 1000:g}km"
    miles = round(4 * metres / MILE_M) / 4
    return f"{miles:g}mi" if round(miles * MILE_M) == metres else f"{metres}mtr"


def _given(step: Step) -> Target:
    if step.given:
        return step.given
    low, high = round(100 * step.low, 2), round(100 * step.high, 2)
    return Target("percent", low, high) if high >= LEAST_PERCENT else Target("percent", 0, 0)


def _target(step: Step, sport: str) -> str:
    target = _given(step)
    ends = (target.high, target.low) if step.falls else (target.low, target.high)
    pace = " Pace" if get_sport(sport).effort in ("pace", "swim_pace") else ""
    if target.unit == "pace":
        return f"{_span(*map(clock, ends))}/{target.per} Pace"
    if target.unit in ("zone", "heart_zone"):
        return _span(*(f"Z{end:.0f}" for end in ends)) + (" HR" if target.is_heart_rate else pace)
    return _span(*(f"{round(end, 2):g}" for end in ends)) + SUFFIXES.get(target.unit, f"%{pace}")


def _span(first: str, last: str) -> str:
    return first if first == last else f"{first}-{last}"
