"""Polar's sports. Newer exports give only a number, and do not say what it stands for."""

from training.readers.sports import sport_named

# The numbers are those that the Bipolar project has collected.
NUMBERS = {
    "running": (1, 4, 17, 19, 27, 36, 84, 92),
    "cycling": (2, 5, 18, 38, 86, 118, 135, 138, 141),
    "walking": (3, 9),
    "hiking": (11,),
    "swimming": (23, 103, 105),
    "strength": (15, 20, 34, 57, 126, 128, 132),
    "mobility": (66, 111, 127),
    "yoga": (33,),
    "pilates": (65,),
    "skiing": (6, 24, 25, 59, 60, 85, 87, 113),
    "downhill skiing": (7, 112),
    "snowboarding": (22,),
    "snowshoeing": (116,),
    "skating": (10, 28, 29, 30),
    "rowing": (8, 117),
    "paddling": (95, 96),
    "elliptical": (55,),
    "climbing": (94,),
    "tennis": (12,),
    "squash": (13,),
    "badminton": (14,),
    "golf": (35,),
    "soccer": (39,),
    "basketball": (41,),
    "horseback riding": (53, 54),
    "sailing": (88,),
    "multisport": (68, 69, 70, 71, 82),
}
NAMES = {str(number): name for name, numbers in NUMBERS.items() for number in numbers}
# Where `sport_named` would take the word for something else.
WORDS = {"OTHER_INDOOR": "other", "OTHER_OUTDOOR": "other", "RIDING": "horseback riding"}


def sport_of(word_or_number: str) -> str:
    if word_or_number.isdecimal():
        return sport_named(NAMES.get(word_or_number, "other"))
    return sport_named(WORDS.get(word_or_number, word_or_number))
