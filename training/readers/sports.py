"""Everyday and vendors' words for a sport, brought to the names that the FIT reader gives."""

import re

from training.metrics.sports import E_BIKE
from training.readers.tables.cells import without_accents

MAX_LENGTH = 30

# Each is a list of whole words or phrases, in lower case and without accents. A * stands for the
# rest of a word, since German and Dutch join theirs. The spaces in a phrase are optional.

# These make something else of a main sport's word: a ski run, Eislaufen. The first that fits wins.
QUALIFIED = {
    "multisport": "multi sport*, multideporte, triat*lon, duat*lon, brick, swimrun",
    "transition": "transition*",
    E_BIKE: "e bik*, e mountain bik*, e mtb, e gravel*, e fiets*, e velo, pedelec*, electric bi*, "
    "velo electrique, vae, vttae, bici* el*trica, elektrische fiets*",
    "downhill": "alpine ski*, resort ski*, downhill ski*, skiing downhill, ski alpin*, "
    "esqui alpino, sci alpino, skifahren",
    "snowboarding": "snowboard*",
    "skiing": "ski, skiing, skien, skitour*, *langlauf*, xc ski, nordic ski, "
    "backcountry ski, roller ski, esqui, sci",
    "snowshoeing": "snowshoe*, snow shoe*, schneeschuh*, raquettes",
    "skating": "*skate, skating, eislauf*, inlineskat*, schaatsen, patinage, patinaje",
}
MAIN = {
    "running": "run, runs, *running, jog, jogging, treadmill, trailrun, virtualrun, lauf*, *lauf, "
    "*laufen, *hardlopen, hardloop*, loopband, course a pied, course sur *, course virtuelle, "
    "tapis, ^trail$, ultra trail, carrera, correr, en cinta, corsa, corrida, esteira, *lopning, "
    "lopband*, løb, løbeband*, *løping, *juoksu*, bieg*, бег, забег",
    "cycling": "ride, rides, *bike, *biken, *biking, bicycle, cycle, *cycling, mtb, bmx, gravel, "
    "cyclocross, spin, spinning, turbo, zwift, virtualride, gravelride, *bikeride, handcycle, "
    "*radfahr*, rennrad*, fahrt, *bikefahrt, *fiets*, wielrennen, rit, velo, vtt, cyclisme, "
    "ciclismo, bici*, pedalada, giro, *cykling, *sykling, *pyoraily, "
    "kolarstwo, rowerze, велоспорт, заезд",
    "swimming": "swim, swims, swimming, *schwimm*, *zwem*, natation, nat, nage, natacion, natacao, "
    "nuoto, nuotata, *simning, *svømning, *svømming, *uinti, pływanie, "
    "плавание, заплыв",
    "strength": "strength, gym, weights, weight, weightlifting, weighttraining, lifting, crossfit, "
    "kraft*, gewicht*, kracht*, musculation, poids, fuerza, pesas, forza, pesi, forca, "
    "musculacao, styrke*",
}
MINOR = {
    "hiking": "hike, hiking, wander*, randonnee, senderismo, escursion*, trilha, vandring",
    "walking": "walk, walking, gehen, spazier*, wandel*, marche, camina*, caminhada, "
    "camminata, gang, promenad",
    "rowing": "row, rowing, rower, *rudern, roeien, aviron, rameur, remo, canottaggio",
    "paddling": "*paddl*, kayak*, kajak*, canoe*, sup",
    "mountaineering": "mountaineering, bergsteigen, alpinism*",
    "elliptical": "elliptical, elliptique, eliptica, crosstrainer",
    "cardio": "cardio*, konditionspass, hiit, high intensity interval, stair*",
    "climbing": "climb, climbing, boulder*, klettern, escalade, escalada",
    "mobility": "mobility, stretching, flexibility",
    "yoga": "yoga",
    "surfing": "surf, surfing",
    "other": "workout, custom, generic, sonstige*, overig*, autre, otro*, altro, outro*, "
    "^entrenamiento$, ^entrainement$, ^allenamento$, ^treino$",
}
# No bicycle, whatever else the name says.
RIDDEN_FOR_YOU = re.compile(r"\b(horse|moto(?!r ?pac))")
INNER_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")


def _patterns(sports: dict[str, str]) -> dict[str, re.Pattern[str]]:
    choices = {
        sport: words.replace(", ", "|").replace(" ", " ?").replace("*", r"\w*")
        for sport, words in sports.items()
    }
    return {sport: re.compile(rf"\b(?:{words})\b") for sport, words in choices.items()}


_QUALIFIED, _MAIN, _MINOR = map(_patterns, (QUALIFIED, MAIN, MINOR))


def sport_named(text: str) -> str:
    """A known sport's name, else the text as one lower-case word, else "other"."""
    words = re.findall(r"[^\W_]+", INNER_CAPITAL.sub(" ", text[:100]).lower())
    return _known(without_accents(" ".join(words))) or (
        "_".join(words)[:MAX_LENGTH].rstrip("_") or "other"
    )


def _known(phrase: str) -> str | None:
    if RIDDEN_FOR_YOU.search(phrase):
        return None
    if qualified := _fitting(_QUALIFIED, phrase):
        return qualified[0]
    main = _fitting(_MAIN, phrase)
    # "Gym bike" is a ride, but "bike run" is neither of the two.
    if len(main) > 1 and "strength" in main:
        main.remove("strength")
    if main:
        return main[0] if len(main) == 1 else None
    return next(iter(_fitting(_MINOR, phrase)), None)


def _fitting(patterns: dict[str, re.Pattern[str]], phrase: str) -> list[str]:
    return [sport for sport, pattern in patterns.items() if pattern.search(phrase)]
