import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

from tests.e2e.install.installed import Installed
from tests.paths import ROOT


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    (wheel,) = folder.iterdir()
    return wheel


@pytest.fixture(scope="session")
def environment(tmp_path_factory, wheel):
    """It holds the wheel, and borrows the dependencies from this one, so it needs no network."""
    folder = tmp_path_factory.mktemp("environment")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python"]
    subprocess.run([*pip, "install", "--quiet", "--no-deps", "--no-index", wheel], check=True)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    celery = folder / "bin" / "celery"
    celery.write_text(f'#!/bin/sh\nexec "{folder}/bin/python" -P -m celery "$@"\n')
    celery.chmod(0o755)
    return folder


@pytest.fixture
def installed(tmp_path, environment):
    installed = Installed(tmp_path, environment)
    yield installed
    installed.close()


@pytest.fixture
def open_folder():
    """Other users cannot reach pytest's own folders."""
    with tempfile.TemporaryDirectory(prefix="soigneur-install-") as folder:
        yield Path(folder)
