"""Zwift's workout XML."""

from xml.etree import ElementTree

from training.library.steps import Session, Step
from training.sports import RUNNING

# A run's targets are fractions of the speed of a race: the mile, 5 km, 10 km, half or marathon.
# These are the usual speeds of those, as fractions of threshold.
RACE_SPEEDS = {"0": 1.15, "1": 1.06, "2": 1.02, "3": 0.97, "4": 0.92}
TEN_KM = "2"


def write(name: str, session: Session) -> bytes:
    root, is_run = ElementTree.Element("workout_file"), session.sport == RUNNING
    header = {"author": "Soigneur", "name": name, "description": session.purpose or name}
    # Without a durationType, Zwift reads a run's seconds as metres.
    header |= {"sportType": "run", "durationType": "time"} if is_run else {"sportType": "bike"}
    for tag, text in header.items():
        ElementTree.SubElement(root, tag).text = text
    ElementTree.SubElement(root, "workout").extend([_element(s, is_run) for s in session.steps])
    ElementTree.indent(root)
    return f"{ElementTree.tostring(root, encoding='unicode')}\n".encode()


def _element(step: Step, is_run: bool) -> ElementTree.Element:
    tag, powers = _shape(step)
    whole = RACE_SPEEDS[TEN_KM] if is_run else 1
    attributes = {name: f"{power / whole:.3f}" for name, power in powers.items()}
    if is_run and powers:
        attributes["pace"] = TEN_KM
    if step.cadence:
        least, most = map(str, step.cadence)
        is_range = least != most
        attributes |= {"CadenceLow": least, "CadenceHigh": most} if is_range else {"Cadence": least}
    element = ElementTree.Element(tag, {"Duration": str(step.seconds), **attributes})
    ElementTree.SubElement(element, "textevent", timeoffset="0", message=step.label)
    return element


def _shape(step: Step) -> tuple[str, dict[str, float]]:
    if step.by_feel:
        return "FreeRide", {}
    if step.ramp:
        usual = {"warmup": "Warmup", "cooldown": "Cooldown"}.get(step.role, "Ramp")
        # Despite their names, these are the start and the end, even on the way down.
        return "Ramp" if step.backwards else usual, {"PowerLow": step.start, "PowerHigh": step.end}
    ends = {"PowerLow": step.low, "PowerHigh": step.high} if step.low != step.high else {}
    return "SteadyState", {"Power": step.middle, **ends}
