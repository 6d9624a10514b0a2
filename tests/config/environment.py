import os
import runpy
from unittest.mock import patch

from tests.paths import ROOT


def settings_from(**variables):
    """The product's settings, as a process with these variables would have them."""
    with patch.dict(os.environ, variables):
        return runpy.run_path(ROOT / "config" / "settings.py")
