"""The first release, which some benchmarks run in turn with this checkout."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMMIT = "8a5a6d65377b32523fef6e46bb18084f388aaea4"


def checkout(scratch: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", "--prefix=old/", COMMIT], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=scratch, check=True)
    return scratch / "old"


def environment(folder: Path) -> dict[str, str]:
    """A site on SQLite in that folder, which has its bytecode, as an installed one does."""
    env = os.environ | {"SOIGNEUR_HOME": f"{folder}/home", "PYTHONPYCACHEPREFIX": f"{folder}/pyc"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    return env | {"DATABASE_URL": "", "REDIS_URL": ""}
