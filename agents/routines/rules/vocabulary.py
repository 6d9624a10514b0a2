"""The English by which a search result is judged. Text is lower-case, with spaces for hyphens."""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


_THING = r"(?: (?:a|an|any|the|for|too|need))* \w+(?: (?:work|poses?|moves|rollers?))?"
# "No kneeling or planks" and "after a hard ride" speak of something other than the routine.
ASIDE = _any_of(
    rf"(?:no|not|non|never|without|avoid\w*|\w+n['’]t){_THING}(?: n?or{_THING})*",
    r"(?:after|post|from|between)(?: \w+){0,4}? (?:session|workout|ride|run|day|race|effort)s?",
    r"feet (?:flat )?on the floor",
)

SPORTS = {
    "mobility": _any_of(r"mobility|stretch\w*|yoga|flexibility|foam roll\w*"),
    "cycling": _any_of(r"ride|spin|cycling|bike"),
    "running": _any_of(r"run|running|jog|jogging"),
}
NOT_A_ROUTINE = _any_of(
    r"buy|shop|sale|deals?|reviews?|discount|podcast|playlist|study|benefits|mistakes|myths?",
    r"what(?: is| are|['’]s)|why|how long|how often|should you|vs|i tried|i did",
)
EASY = _any_of(
    r"easy|gentle|gently|relax\w*|restorative|recovery|slow|slowly|calm\w*|sooth\w*|beginners?",
    r"yin|low intensity|zone 1|conversational|unwind|bedtime",
)
HARD = _any_of(
    r"hiit|tabata|intense|high intensity|vigorous|advanced|hard|challenging|brutal|killer",
    r"power (?:yoga|flow|vinyasa)|hot yoga|ashtanga|sweat\w*|burn\w*|sculpt\w*|cardio|strength",
    r"sprints?|intervals?|threshold|tempo|vo2\w*|sweet spot|all out|zone [3-7]|splits|jump\w*",
)

EQUIPMENT = {
    "foam_roller": _any_of(r"foam roll\w*|rollers?"),
    "band": _any_of(r"bands|(?:resistance|mini|a) band|banded"),
    "other": _any_of(
        r"dumbbells?|barbells?|kettlebells?|weights|machines?|reformer|trx|bolsters?|straps?",
        r"blocks|pull up bar|massage gun|(?:lacrosse|massage|tennis|swiss|stability) ball",
    ),
}
INDOORS = _any_of(r"indoors?|trainer|turbo|zwift|peloton|stationary|treadmill|in bed|gym")
OUTDOORS = _any_of(r"outdoors?|outside|trail|road")
GYM = _any_of(r"gym|treadmill|pool")

# For each demand of the library's: what shows that a routine makes it,
SHOWS = {
    "floor": _any_of(
        r"floor|mat|lying|lie|supine|prone|kneel\w*|all fours|hands and knees|planks?|pigeon",
        r"child['’]?s pose|down(?:ward)?(?: facing)? dog|foam roll\w*|in bed",
    ),
    "standing": _any_of(r"stand|standing|lunges?|squats?|walk\w*"),
    "knees": _any_of(
        r"kneel\w*|all fours|hands and knees|lunges?|squats?|pigeon|child['’]?s pose|90/90"
    ),
    "wrists": _any_of(
        r"planks?|push ups?|all fours|hands and knees|down(?:ward)?(?: facing)? dog",
        r"sun salutations?|handstands?|chaturanga",
    ),
}
# and what promises that it does not.
_SEATED = r"chair (?:yoga|based|stretch\w*|routine|mobility|exercises?)|wheelchair"
SPARES = {
    "floor": _any_of(
        _SEATED,
        r"no (?:floor|mat)|(?:all|fully) standing|standing (?:only|yoga|mobility|stretch\w*)|desk",
    ),
    "standing": _any_of(_SEATED, r"no standing"),
    "knees": _any_of(_SEATED, r"knee friendly|no kneeling|(?:bad|sore|sensitive) knees"),
    "wrists": _any_of(_SEATED, r"(?:wrists?|hands) free|wrist friendly|no (?:wrists?|hands)"),
}
# Not the minutes of one pose, nor those that an article takes to read.
LENGTH = re.compile(
    r"(?<![\w.,:])(?<!hold for )(?<!hold it for )"
    r"(?:(?P<hours>\d(?:\.\d{1,2})?) ?(?:hours?|hrs?|h)\b ?)?"
    r"(?:(?:(?P<least>\d{1,3})(?: to | or | ?[-–] ?))?(?P<minutes>\d{1,3}) ?min(?:ute)?s?\b)?"
    r"(?(hours)|(?(minutes)|(?!)))(?! (?:read|each|per|on each|ago))"
)
