"""The entry point of both `manage.py` and the installed `soigneur` command."""

import io
import os
import sys
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, find_commands, load_command_class

from config import __version__


def main() -> None:
    # Django would answer with its own version, after making a data folder.
    if sys.argv[1:2] == ["version"] or "--version" in sys.argv:
        print(f"soigneur {__version__}")
        return
    if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        print(_overview())
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    # The demo has its own data folder, which must be chosen before settings load.
    if sys.argv[1:2] == ["up"] and "--demo" in sys.argv:
        os.environ["SOIGNEUR_DEMO"] = "true"
    has_file = any(word.startswith("--file") for word in sys.argv)
    if sys.argv[1:2] == ["analyze"] or (sys.argv[1:2] == ["verify_log"] and has_file):
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.bare_settings"
    # Entries hold arrows and minus signs, which not every terminal's encoding has.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        # Loaded first, because Django would put a bad setting down to an unknown command.
        _ = settings.INSTALLED_APPS
        if sys.argv[1:2] == ["analyze"]:
            # It uses no models, and loading them would take most of its time.
            load_command_class("ops", "analyze").run_from_argv(sys.argv)
        else:
            execute_from_command_line(sys.argv)
    except ImproperlyConfigured as problem:
        sys.exit(str(problem))


def _overview() -> str:
    """Django would load every app to list the commands, and its own among them."""
    folder = str(Path(__file__).parents[1] / "ops" / "management")
    names = "".join(f"    {name}\n" for name in sorted(find_commands(folder)))
    return (
        f"Commands:\n{names}\n`soigneur help COMMAND` explains one, "
        "and `soigneur help --commands` lists Django's too."
    )
