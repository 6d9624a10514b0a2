"""deploy/Caddyfile in its home-network form, on loopback, with Caddy's own certificate."""

import pytest
from requests.adapters import HTTPAdapter

from tests.e2e.install.installed import Visitor
from tests.paths import ROOT
from tests.programs import find_program, free_port
from tests.rider import PASSWORD

pytestmark = pytest.mark.full

# So that Caddy listens nowhere else, asks no authority and leaves the system's trust alone.
CONFINED = """{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
}
"""


class From(HTTPAdapter):
    def __init__(self, address):
        super().__init__()
        self.init_poolmanager(1, 1, source_address=(address, 0))


@pytest.fixture
def visitor_at(pytestconfig, installed):
    caddy, port = find_program(pytestconfig, "caddy"), free_port()
    url = f"https://localhost:{free_port()}"
    installed.env |= {"SOIGNEUR_URL": url, "SOIGNEUR_PROXIES": "1"}
    installed.start("web", "soigneur", "up", "--port", str(port))
    site = (ROOT / "deploy" / "Caddyfile").read_text().replace("# tls internal", "tls internal")
    site = site.replace("coach.example.org", url).replace("8000", str(port))
    (installed.folder / "Caddyfile").write_text(CONFINED + site)
    installed.start("caddy", caddy, "run")
    installed.wait_for("caddy", "certificate obtained successfully")
    installed.wait_for("web", "/join/")

    def visitor_at(address):
        visitor = Visitor(url)
        visitor.verify = str(next(installed.folder.rglob("root.crt")))
        visitor.mount("https://", From(address))
        return visitor

    return visitor_at


def test_joining_and_logging_in_give_secure_cookies(installed, visitor_at):
    link = installed.wait_for("web", r"https\S+/join/\S+/")
    visitor_at("127.0.0.1").submit(link, username="ada", password=PASSWORD)

    visitor = visitor_at("127.0.0.1")
    page = visitor.submit("/accounts/login/", login="ada", password=PASSWORD)
    assert (
        page.url.startswith(visitor.url) and "max-age" in page.headers["Strict-Transport-Security"]
    )
    assert "sessionid" in visitor.cookies and all(cookie.secure for cookie in visitor.cookies)
    assert "no issues" in installed.run("soigneur", "check", "--deploy").stdout


def test_limits_count_each_visitors_own_address(visitor_at):
    def dead_link(visitor, claimed):
        headers = {"X-Forwarded-For": f"127.0.1.{claimed}"}
        return visitor.get(f"{visitor.url}/join/dead/", headers=headers, timeout=60).status_code

    first, second = visitor_at("127.0.0.2"), visitor_at("127.0.0.3")
    assert 429 in [dead_link(first, n) for n in range(45)]
    assert dead_link(second, 0) != 429
