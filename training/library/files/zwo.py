"""Zwift's workout XML."""

from xml.etree import ElementTree

from training.library.steps import Session, Step

RAMP_TAGS = {"warmup": "Warmup", "cooldown": "Cooldown"}


def write(name: str, session: Session) -> bytes:
    root = ElementTree.Element("workout_file")
    header = {"author": "Soigneur", "name": name, "description": name, "sportType": "bike"}
    for tag, text in header.items():
        ElementTree.SubElement(root, tag).text = text
    ElementTree.SubElement(root, "workout").extend([_element(step) for step in session.steps])
    ElementTree.indent(root)
    return f"{ElementTree.tostring(root, encoding='unicode')}\n".encode()


def _element(step: Step) -> ElementTree.Element:
    if step.by_feel:
        tag, powers = "FreeRide", {}
    elif step.ramp:
        # Despite their names, these are the start and the end, even on the way down.
        tag = RAMP_TAGS.get(step.role, "Ramp")
        powers = {"PowerLow": f"{step.start:.3f}", "PowerHigh": f"{step.end:.3f}"}
    else:
        tag, powers = "SteadyState", {"Power": f"{step.middle:.3f}"}
    element = ElementTree.Element(tag, {"Duration": str(step.seconds), **powers})
    ElementTree.SubElement(element, "textevent", timeoffset="0", message=step.label)
    return element
