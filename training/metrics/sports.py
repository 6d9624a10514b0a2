"""What a sport's name says about who, or what, does the work."""

import re

E_BIKE = "e_biking"
LIFT_SERVED = ("downhill", "snowboarding")
ON_FOOT = ("running", "walking", "hiking", "mountaineering", "snowshoeing")
ON_WHEELS = ("cycling", E_BIKE)
_NAMES = {E_BIKE: "E-bike", "downhill": "Downhill skiing"}

# A pattern, because a list's own word for a sport is kept. Motocross is hard work, and not here.
_MOTORISED = re.compile(
    r"(^|_)(motor(?!_?pac)|snowmobil|auto_racing|karting|jet_?ski)"
    r"|^(moto|drive|driving|car|atv|boating|flying|overland)$"
)


def is_motorised(sport: str) -> bool:
    return bool(_MOTORISED.search(sport))


def sport_name(sport: str) -> str:
    return _NAMES.get(sport) or sport.replace("_", " ").capitalize()
