"""Measures the product on PostgreSQL, Redis and Celery. Exits with 1 if it misses a target."""

import argparse
import sys
from importlib import import_module

from benchmarks.scale import stack, targets

parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
PARTS = ("one_morning", "mornings", "history", "pages", "lanes", "storage", "checks")
parser.add_argument("part", choices=PARTS)
part = parser.parse_args().part

with stack.site():
    # Not sooner, because the parts import Django's models.
    import_module(f"benchmarks.scale.{part}").measure()
sys.exit(bool(targets.MISSED))
