"""Each sport, described once. Other code asks a sport for a property, not for its name.

A sport that is planned also has its workouts in `library/data/`, in a file named after its key.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

CYCLING, RUNNING, SWIMMING, MULTISPORT = "cycling", "running", "swimming", "multisport"
POWER_ZONE_TOPS = (0.55, 0.75, 0.90, 1.05, 1.20, 1.50)


@dataclass(frozen=True)
class Sport:
    # Activities, plans and the log store it, so it is never changed.
    key: str
    label: str
    noun: str = "session"
    # Offered in the forms for an activity or a workout.
    common: bool = False
    # What a file says when it does not know the sport.
    vague: bool = False

    # Everyday and vendors' words or phrases, in lower case and without accents. A * stands for the
    # rest of a word, since German and Dutch join theirs. The spaces in a phrase are optional.
    words: str = ""
    # Qualified words make something else of a main sport's: a ski run, Eislaufen. Minor words count
    # only without a main one. Among the qualified or the minor, the first sport that fits wins.
    words_rank: Literal["qualified", "main", "minor"] = "minor"
    # FIT's sport and sub-sport, and the type at intervals.icu.
    fit: tuple[int, int] | None = None
    intervals_type: str = ""

    on: Literal["foot", "wheels", "skis", "boat"] | None = None
    under_water: bool = False
    motorised: bool = False
    # What does much of the work, though not all.
    assisted_by: Literal["motor", "lift"] | None = None
    # Too gentle to stand in for any workout but a recovery.
    stroll: bool = False
    in_gym: bool = False
    # The kind of workout that every session of it is.
    kind: str = ""

    # What measures effort against a threshold, besides heart rate. Pace is a run's, per km.
    effort: Literal["power", "pace", "swim_pace"] | None = None
    shows_pace: bool = False
    # The intensity factor of a session of which only the length is known.
    intensity: float = 0.60
    # The tops of zones 1 to 6, as fractions of threshold effort.
    zone_tops: tuple[float, ...] = POWER_ZONE_TOPS
    # Fractions of threshold effort, and the fractions of threshold heart rate that go with them.
    heart_response: tuple[tuple[float, ...], tuple[float, ...]] | None = None
    # In metres a second, where not moving is not training.
    slowest: float = 0
    # With only a summary: the least time and most speed of a watch left running, and a usual speed.
    left_running: tuple[int, float, float] | None = None
    # Most watches count one foot. A cadence below these steps a minute is such a count.
    fewest_steps: int = 0

    planned: bool = False
    # The planner limits how fast its sessions and weeks grow, and rests longer after its races.
    high_impact: bool = False
    # In minutes: an ordinary session, a newcomer's week, and the least that a week grows by.
    session_minutes: int = 45
    first_week: int = 60
    weekly_step: int = 15
    # Over a whole week, to turn a load into a first guess at its time.
    load_per_minute: float = 0.85
    race_minutes: int = 60
    # Its name as a choice for recovery days, if it is one.
    recovery: str = ""

    @property
    def keeps_fitness(self) -> bool:
        """Weeks of nothing but walks and yoga are still a break from training."""
        return not (self.stroll or self.motorised or self.intensity < 0.4)


# fmt: off
SPORTS = (
    Sport(CYCLING, "Cycling", "ride", common=True, fit=(2, 0), intervals_type="Ride",
          on="wheels", effort="power", intensity=0.68, slowest=0.5,
          left_running=(6 * 3600, 1.2, 6.5),
          heart_response=((0.40, 0.55, 0.75, 0.90, 1.05, 1.20),
                          (0.58, 0.68, 0.83, 0.94, 1.03, 1.08)),
          planned=True, session_minutes=75, first_week=120, weekly_step=30, race_minutes=120,
          recovery="An easy spin", words_rank="main",
          words="ride, rides, *bike, *biken, *biking, bicycle, cycle, *cycling, mtb, bmx, gravel, "
          "cyclocross, spin, spinning, turbo, zwift, virtualride, gravelride, *bikeride, "
          "handcycle, *radfahr*, rennrad*, fahrt, *bikefahrt, *fiets*, wielrennen, rit, velo, vtt, "
          "cyclisme, ciclismo, bici*, pedalada, giro, *cykling, *sykling, *pyoraily, kolarstwo, "
          "rowerze, велоспорт, заезд"),
    Sport(RUNNING, "Running", "run", common=True, fit=(1, 0), intervals_type="Run",
          on="foot", effort="pace", shows_pace=True, intensity=0.78, slowest=0.5,
          left_running=(4 * 3600, 0.45, 2.8), fewest_steps=125,
          # Speed spans a narrower range than power: half of threshold is a walk.
          zone_tops=(0.72, 0.85, 0.94, 1.03, 1.13, 1.25),
          heart_response=((0.45, 0.72, 0.85, 0.94, 1.00, 1.13),
                          (0.58, 0.81, 0.90, 0.96, 1.00, 1.07)),
          planned=True, high_impact=True, session_minutes=50, weekly_step=10, load_per_minute=1.0,
          recovery="An easy jog", words_rank="main",
          words="run, runs, *running, jog, jogging, treadmill, trailrun, virtualrun, lauf*, *lauf, "
          "*laufen, *hardlopen, hardloop*, loopband, course a pied, course sur *, "
          "course virtuelle, tapis, ^trail$, ultra trail, carrera, correr, en cinta, corsa, "
          "corrida, esteira, *lopning, lopband*, løb, løbeband*, *løping, *juoksu*, bieg*, бег, "
          "забег"),
    Sport(SWIMMING, "Swimming", "swim", common=True, fit=(5, 0), intervals_type="Swim",
          under_water=True, effort="swim_pace", intensity=0.72,
          # Drag is so steep that an easy swim is only a little slower than a hard one.
          zone_tops=(0.80, 0.92, 0.97, 1.03, 1.12, 1.20),
          planned=True, load_per_minute=0.9, race_minutes=30, recovery="An easy swim",
          words_rank="main",
          words="swim, swims, swimming, *schwimm*, *zwem*, natation, nat, nage, natacion, natacao, "
          "nuoto, nuotata, *simning, *svømning, *svømming, *uinti, pływanie, плавание, заплыв"),
    Sport("strength", "Strength", common=True, fit=(10, 20), intervals_type="WeightTraining",
          in_gym=True, kind="strength", intensity=0.62, planned=True, load_per_minute=0.6,
          words_rank="main",
          words="strength, gym, weights, weight, weightlifting, weighttraining, lifting, crossfit, "
          "kraft*, gewicht*, kracht*, musculation, poids, fuerza, pesas, forza, pesi, forca, "
          "musculacao, styrke*"),
    Sport("hiking", "Hiking", common=True, fit=(17, 0), intervals_type="Hike",
          on="foot", intensity=0.50, slowest=0.2, fewest_steps=75,
          words="hike, hiking, wander*, randonnee, senderismo, escursion*, trilha, vandring"),
    Sport("walking", "Walking", "walk", common=True, fit=(11, 0), intervals_type="Walk",
          on="foot", stroll=True, intensity=0.40, slowest=0.2, fewest_steps=75,
          words="walk, walking, gehen, spazier*, wandel*, marche, camina*, caminhada, camminata, "
          "gang, promenad"),
    Sport("rowing", "Rowing", common=True, fit=(15, 0), intervals_type="Rowing",
          on="boat", intensity=0.70, slowest=0.2,
          words="row, rowing, rower, *rudern, roeien, aviron, rameur, remo, canottaggio"),
    Sport("paddling", "Paddling", fit=(19, 0), intervals_type="Kayaking", on="boat", slowest=0.2,
          words="*paddl*, kayak*, kajak*, canoe*, sup"),
    Sport("mountaineering", "Mountaineering", fit=(16, 0), on="foot", slowest=0.2,
          words="mountaineering, bergsteigen, alpinism*"),
    Sport("elliptical", "Elliptical", intervals_type="Elliptical",
          words="elliptical, elliptique, eliptica, crosstrainer"),
    Sport("cardio", "Cardio", fit=(62, 0), intervals_type="HighIntensityIntervalTraining",
          words="cardio*, konditionspass, hiit, high intensity interval, stair*"),
    Sport("climbing", "Climbing", fit=(31, 0), intervals_type="RockClimbing",
          words="climb, climbing, boulder*, klettern, escalade, escalada"),
    Sport("mobility", "Mobility", fit=(10, 19), intervals_type="Yoga", in_gym=True, kind="mobility",
          intensity=0.35, recovery="Mobility", words="mobility, stretching, flexibility"),
    Sport("yoga", "Yoga", common=True, fit=(10, 43), intervals_type="Yoga",
          in_gym=True, kind="mobility", intensity=0.35, words="yoga"),
    Sport("pilates", "Pilates", fit=(4, 44), intervals_type="Pilates",
          in_gym=True, kind="mobility", intensity=0.35),
    Sport("training", "Training", in_gym=True),
    Sport("surfing", "Surfing", fit=(38, 0), intervals_type="Surfing", words="surf, surfing"),
    Sport(MULTISPORT, "Multisport", vague=True, words_rank="qualified",
          words="multi sport*, multideporte, triat*lon, duat*lon, brick, swimrun"),
    Sport("transition", "Transition", fit=(3, 0), intervals_type="Transition",
          words_rank="qualified", words="transition*"),
    Sport("e_biking", "E-bike", common=True, fit=(21, 0), intervals_type="EBikeRide",
          on="wheels", assisted_by="motor", intensity=0.48, slowest=0.5, words_rank="qualified",
          words="e bik*, e mountain bik*, e mtb, e gravel*, e fiets*, e velo, pedelec*, "
          "electric bi*, velo electrique, vae, vttae, bici* el*trica, elektrische fiets*"),
    Sport("downhill", "Downhill skiing", common=True, fit=(13, 0), intervals_type="AlpineSki",
          assisted_by="lift", words_rank="qualified",
          words="alpine ski*, resort ski*, downhill ski*, skiing downhill, ski alpin*, "
          "esqui alpino, sci alpino, skifahren"),
    Sport("snowboarding", "Snowboarding", fit=(14, 0), intervals_type="Snowboard",
          assisted_by="lift", words_rank="qualified", words="snowboard*"),
    Sport("skiing", "Skiing", common=True, fit=(12, 0), intervals_type="NordicSki",
          on="skis", intensity=0.70, slowest=0.2, words_rank="qualified",
          words="ski, skiing, skien, skitour*, *langlauf*, xc ski, nordic ski, backcountry ski, "
          "roller ski, esqui, sci"),
    Sport("snowshoeing", "Snowshoeing", fit=(35, 0), intervals_type="Snowshoe",
          on="foot", slowest=0.2, words_rank="qualified",
          words="snowshoe*, snow shoe*, schneeschuh*, raquettes"),
    Sport("skating", "Skating", fit=(30, 0), intervals_type="InlineSkate", slowest=0.2,
          words_rank="qualified",
          words="*skate, skating, eislauf*, inlineskat*, schaatsen, patinage, patinaje"),
    Sport("golf", "Golf", fit=(25, 0), intervals_type="Golf", stroll=True, intensity=0.35),
    Sport("horseback_riding", "Horseback riding", fit=(27, 0), intensity=0.40),
    Sport("sail", "Sail", intervals_type="Sail", intensity=0.35),
    Sport("sailing", "Sailing", fit=(32, 0), intensity=0.35),
    Sport("hunting", "Hunting", fit=(28, 0), intensity=0.35),
    Sport("fishing", "Fishing", fit=(29, 0), intensity=0.20),
    Sport("meditation", "Meditation", fit=(67, 0), intensity=0.0),
    Sport("motorcycling", "Motorcycling", common=True, fit=(22, 0), motorised=True),
    Sport("other", "Other", common=True, vague=True,
          words="workout, custom, generic, sonstige*, overig*, autre, otro*, altro, outro*, "
          "^entrenamiento$, ^entrainement$, ^allenamento$, ^treino$"),
)
# fmt: on

# For forms and queries.
PLANNED = {sport.key: sport.label for sport in SPORTS if sport.planned}
ENDURANCE = {sport.key: sport.label for sport in SPORTS if sport.planned and not sport.in_gym}
COMMON_ENDURANCE = {
    sport.key: sport.label
    for sport in SPORTS
    if sport.common and not (sport.in_gym or sport.assisted_by or sport.motorised or sport.vague)
}
HIGH_IMPACT = tuple(sport.key for sport in SPORTS if sport.high_impact)
NOT_TRAINING = tuple(sport.key for sport in SPORTS if not sport.keeps_fitness)
VAGUE = tuple(sport.key for sport in SPORTS if sport.vague)

_BY_KEY = {sport.key: sport for sport in SPORTS}
# Motocross is hard work, and not here.
_MOTORISED = re.compile(
    r"(^|_)(motor(?!_?pac)|snowmobil|auto_racing|karting|jet_?ski)"
    r"|^(moto|drive|driving|car|atv|boating|flying|overland)$"
)


def is_in_water(key: str) -> bool:
    """Such training spares the legs, so it is kept apart only from its own kind."""
    return get_sport(key).under_water


@lru_cache
def get_sport(key: str) -> Sport:
    """A file's own word for a sport is kept, so any key will do."""
    if key in _BY_KEY:
        return _BY_KEY[key]
    return Sport(key, key.replace("_", " ").capitalize(), motorised=bool(_MOTORISED.search(key)))
