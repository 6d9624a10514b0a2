from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Real people's files, which are not in the repository. Tests that use them skip without them.
SHARED = ROOT.parent / "shared"
