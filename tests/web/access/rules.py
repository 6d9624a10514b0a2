"""Who may open each URL, by its name."""

import tomllib
from pathlib import Path

_LISTED = tomllib.loads(Path(__file__).with_name("rules.toml").read_text())
RULES = {rule: names.split() for rule, names in _LISTED.items()}
# Enough for any button.
FORM = {"action": "approve", "workout": "Recovery · 45 min", "thumb": "up", "day": "2026-03-09"}
FORM |= {"revision": 1, "protected": "true", "minutes": 30, "sees": "calls"}
