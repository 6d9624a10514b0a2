"""Building a season. Start at `build.py`."""
