"""What a new user types. These download every dependency, at whatever version pip chooses."""

import os
import shutil
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.e2e.install.installed import Installed, Visitor
from tests.paths import ROOT
from tests.programs import wait_for

pytestmark = pytest.mark.full

USER = "nobody" if os.geteuid() == 0 else None
# How pip finds its index.
PASSED_ON = ("PIP_", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_")


def find_python(version):
    for folder in os.get_exec_path():
        python = Path(folder, f"python{version}")
        with suppress(OSError, subprocess.CalledProcessError):
            subprocess.run([python, "-c", "import ensurepip"], user=USER, cwd="/", check=True)
            return python
    return pytest.skip(f"No python{version} on the PATH can be run by {USER or 'this user'}")


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.parametrize("version", ["3.11", "3.13"])
def test_the_demo_and_celery_run_from_a_new_environment(
    open_folder, wheel, version, source, empty_database_url, redis_url, smtp
):
    python, copy = find_python(version), open_folder / "source"
    if source == "git":
        subprocess.run(["git", "clone", "--quiet", "--no-local", ROOT, copy], check=True)
        wanted = f"git+{copy.as_uri()}"
    else:
        copy.mkdir()
        wanted = shutil.copy(wheel, copy)
    if USER:
        subprocess.run(["chown", "-R", USER, open_folder], check=True)

    with closing(Installed(open_folder, open_folder / "env", USER)) as site:
        site.env |= {k: v for k, v in os.environ.items() if k.upper().startswith(PASSED_ON)}
        site.run(python, "-m", "venv", "env")
        site.run("pip", "install", "--no-cache-dir", wanted)
        site.run("pip", "check")
        shutil.rmtree(copy)

        site.start("demo", "soigneur", "up", "--demo", "--port", "0")
        visitor = Visitor(site.wait_for("demo", r"http://127\S+", seconds=900))
        visitor.submit("/accounts/login/", login="demo", password="demo")
        for path in ("/", "/plan/", "/activities/", "/fitness/", "/settings/"):
            visitor.open(path)
        assert "Readiness" in visitor.open("/log/").text
        assert (open_folder / ".soigneur" / "demo").stat().st_uid != 0

        site.env |= {"DATABASE_URL": empty_database_url, "EMAIL_URL": smtp.url}
        site.run("soigneur", "migrate")
        site.add_tired_athlete()
        site.env["REDIS_URL"] = redis_url
        site.start("worker", "celery", "-A", "config", "worker", "--concurrency", "2")
        site.start("beat", "celery", "-A", "config", "beat")
        wait_for(lambda: [*map(site.printed, site.processes)] and smtp.inbox, seconds=240)
        assert "Recovery" in smtp.inbox[0]["Subject"]
