"""Rewriting numbers that are spelt out, so that they are checked like any other."""

import re

from agents.llm.checking.vocabulary import UNITS
from agents.phrases import ORDINALS

SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
VALUES = {word: n for n, word in enumerate(SMALL)} | {w: 10 * n for n, w in enumerate(TENS, 2)}
SCALES = {"hundred": 100, "thousand": 1000}

WORD = "|".join(sorted([*VALUES, *SCALES], key=len, reverse=True))
SPELT = re.compile(
    rf"\b(?:a (?=hundred|thousand))?((?:{WORD})(?:(?:[ -]|(?<=hundred) and )(?:{WORD}))*)\b"
)
# Elsewhere it is a pronoun: "a good one".
ONE_COUNTS = re.compile(rf"[ -](?:{'|'.join(UNITS)}|intervals?|point|of \w+ \d|(?:out )?of \d)\b")
PHRASES = {
    r"\b(?:an )?hour and a half\b": "90 min",
    r"\bthree.quarters of an hour\b": "45 min",
    r"\b(?:a )?quarter of an hour\b": "15 min",
    r"\b(?:half an hour|a half.hour)\b": "30 min",
    r"\b(?:an|a full|a solid) hour\b": "1 h",
    r"\ba (?:month|four weeks) (?:ago|earlier)\b": "earlier",
    r"\bminus (?=\w)": "-",
    r"\bplus (?=\d)": "",
}
# Each states an amount that no fact would bear out to the letter.
VAGUE = re.compile(
    r"\b(?:dozens?|hundreds|thousands|millions?|twice|thrice|doubl\w+|tripl\w+|halved|fortnight"
    r"|a couple of|a third|a quarter|thirds|quarters|(?<!first )(?<!second )(?<!back )half)\b"
    r"(?!.marathon)"
)


def in_digits(text: str) -> str:
    for phrase, figure in PHRASES.items():
        text = re.sub(phrase, figure, text)
    text = SPELT.sub(lambda spelt: spelt[0] if spelt[0] == "one" else _value(spelt[1]), text)
    text = re.sub(rf"\bone(?={ONE_COUNTS.pattern})|(?<=point )one\b|(?<=of )one\b", "1", text)
    for number, word in enumerate(ORDINALS[2:], 3):
        counts = rf"(?<!\ba )\b{word}\b|\b{word}(?= (?:\w+ )?(?:day|morning))"
        text = re.sub(counts, str(number), text)
    text = re.sub(r"(?<=\d) point (?=\d)", ".", text)
    text = re.sub(r"(?<=\d) and a half\b", ".5", text)
    text = re.sub(r"\bday (\d+)\b(?! ?(?:min|h\b|ms|bpm|w\b|%|[.:]\d))", r"\1 days", text)
    text = re.sub(r"\b(\d\d?)(?: o'clock)? in the (?:evening|afternoon)", r"\1 pm", text)
    text = re.sub(r"(?<=at )(\d\d?)(?= (?:on )?\w+ evening| tonight)", r"\1 pm", text)
    text = re.sub(r"\b2 (?=signals|signs|markers|numbers|readings|things|reasons)", "the ", text)
    # These only point at rows of the facts, whose own figures are checked.
    text = re.sub(r"(?<=last )[23] (?=sessions|rides|runs|workouts|activities)", "", text)
    # How a fact's own label says it, which is no claim about four of anything.
    text = re.sub(r"\b(?:4 weeks|28 days) (?:ago|earlier)\b", "earlier", text)
    return re.sub(
        r"\b(?:the )?(?:last|past) 4 weeks\b|(?:(?<=in )|(?<=over ))4 weeks\b", "the month", text
    )


def _value(words: str) -> str:
    total = part = 0
    for word in re.findall(WORD, words):
        if word == "thousand":
            total, part = total + 1000 * max(part, 1), 0
        elif word == "hundred":
            part = 100 * max(part, 1)
        else:
            # "Two fifty" is how riders say 250.
            part = VALUES[word] + part * (100 if 0 < part < 10 <= VALUES[word] else 1)
    return str(total + part)
