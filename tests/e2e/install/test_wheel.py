import datetime as dt
import zipfile
from pathlib import PurePosixPath

from config import __version__
from tests.e2e.install.installed import Visitor
from tests.paths import ROOT
from tests.rider import PASSWORD

PACKAGES = ("agentlog", "agents", "athletes", "config", "ops", "training", "web")
# By the folder that may hold them. Licences have no suffix.
DATA = {
    "agents/services": {".py", ".html"},
    "config/templates": {".html", ".txt", ".js"},
    "config/static": {".css", ".js", ".png", ".svg", ".webmanifest", ".woff2", ""},
    "training/events/data": {".toml"},
    "training/library/data": {".toml"},
}


def files_in(*folders):
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    return {p.relative_to(ROOT).as_posix() for p in paths if p.is_file() and p.suffix != ".pyc"}


def test_it_holds_the_code_and_its_data_and_nothing_else(wheel):
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert wheel.name == f"soigneur-{__version__}-py3-none-any.whl"
    assert held == files_in(*PACKAGES) | {f"config/{f}" for f in files_in("static", "templates")}
    for path in map(PurePosixPath, held):
        allowed = next((each for folder, each in DATA.items() if path.is_relative_to(folder)), None)
        assert path.suffix in (allowed or {".py"}) and not path.name.startswith("."), path


def test_it_gives_its_own_version_and_makes_no_data_folder_for_that(installed):
    for asking in (["--version"], ["version"], ["up", "--version"]):
        assert installed.run("soigneur", *asking).stdout == f"soigneur {__version__}\n"
    assert not (installed.folder / ".soigneur").exists()


def test_it_serves_pages_away_from_the_checkout(installed, environment):
    origin = installed.run("python", "-c", "import config; print(config.__file__)").stdout
    assert origin.startswith(str(environment))

    installed.start("web", "soigneur", "up", "--port", "0")
    visitor = Visitor(link := installed.wait_for("web", r"http\S+/join/\S+/"))
    visitor.submit(link, username="ada", password=PASSWORD)
    assert (installed.folder / ".soigneur" / "soigneur.sqlite3").exists()
    for path in ("/", "/operator/", "/coach/"):
        visitor.open(path)
    # The season is built from the library's data files.
    goal = str(dt.datetime.now(dt.UTC).date() + dt.timedelta(60))
    days = installed.json("build_plan", "ada", "--goal", goal, "--hours", "0,1,1,1,0,3,2")
    assert "endurance" in {day["workout"] for day in days}
