"""Throwaway PostgreSQL, Redis, Chromium and SMTP, all on loopback."""

import asyncio
import email
import email.policy
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller

# Chromium would load the address bar's own pages for each window, and more for each page. It heeds
# only one such list, so the lines after the first repeat Playwright's.
UNWANTED = """
WebUIOmniboxPopup WebUIOmniboxAimPopup InitialWebUI SpareRendererForSitePerProcess RenderDocument
AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
ThirdPartyStoragePartitioning
"""
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={','.join(UNWANTED.split())}",
    "--disable-gpu",
    "--disable-quic",
    "--disable-software-rasterizer",
    "--disable-sync",
    "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} s"
        time.sleep(0.05)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def stop(process):
    process.terminate()
    try:
        process.wait(20)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


@contextmanager
def serving(command, port):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    try:
        wait_for(lambda: process.poll() is not None or is_listening(port))
        assert process.poll() is None, f"{command[0]} did not start"
        yield
    finally:
        stop(process)


def find_program(config, *names, also=()):
    if path := next(filter(None, [*map(shutil.which, names), *also]), None):
        return Path(path).resolve()
    stop_here = pytest.fail if config.getoption("--require-programs") else pytest.skip
    return stop_here(f"{names[0]} is not installed")


def where_is_initdb():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    return next(filter(None, [shutil.which("initdb"), *debian]), None)


class PostgreSQL:
    def __init__(self, fsync="off"):
        self.fsync = fsync
        self.initdb, self.port = Path(where_is_initdb()).resolve(), free_port()
        self.url = f"postgresql://soigneur@127.0.0.1:{self.port}"
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="soigneur-postgresql-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run(self.initdb, "-U", "soigneur", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} --fsync={self.fsync} --unix_socket_directories=''"
        self.control("-o", options, "start")

    def stop(self, mode="immediate"):
        """An immediate stop is a crash, from which the next start has to recover."""
        self.control("-m", mode, "stop")

    def control(self, *arguments):
        self.run(self.initdb.with_name("pg_ctl"), "-l", self.folder / "log", "-w", *arguments)

    def run(self, program, *arguments):
        command = [program, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )


class Redis:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for(lambda: is_listening(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture(scope="session")
def postgresql(pytestconfig):
    find_program(pytestconfig, "initdb", also=[where_is_initdb()])
    with PostgreSQL() as server:
        yield server.url


@pytest.fixture
def redis_url(pytestconfig, tmp_path):
    find_program(pytestconfig, "redis-server")
    with Redis(tmp_path) as server:
        yield server.url


class Chromium:
    """One test's share of the browser. It notes whatever the content security policy blocks."""

    def __init__(self, browser):
        self.browser, self.policy_violations = browser, []

    def new_context(self, **options):
        context = self.browser.new_context(**options)
        context.on("console", self.note)
        return context

    def new_page(self, **options):
        return self.new_context(**options).new_page()

    def note(self, message):
        if "Content Security Policy" in message.text:
            self.policy_violations.append(f"{message.location['url']}: {message.text}")


@pytest.fixture(scope="session")
def shared_browser(pytestconfig):
    """With Playwright's event loop. Django refuses queries while that is the running one."""
    from playwright.sync_api import sync_playwright

    program = find_program(pytestconfig, "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield browser, loop
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.fixture
def chromium(shared_browser):
    browser, loop = shared_browser
    asyncio._set_running_loop(loop)
    yield (chromium := Chromium(browser))
    for context in browser.contexts:
        context.close()
    asyncio._set_running_loop(None)
    assert not chromium.policy_violations


@contextmanager
def mail_server():
    """An entry in `answers` is given once in place of "250 OK".

    RCPT and DATA turn the message away. KEPT is the answer after keeping it.
    """
    inbox, answers = [], {}

    class Handler:
        async def handle_RCPT(self, server, session, envelope, address, options):
            envelope.rcpt_tos.append(address)
            return answers.pop("RCPT", "250 OK")

        async def handle_DATA(self, server, session, envelope):
            if "DATA" in answers:
                return answers.pop("DATA")
            inbox.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return answers.pop("KEPT", "250 OK")

    server = Controller(Handler(), hostname="127.0.0.1", port=free_port())
    server.start()
    try:
        yield SimpleNamespace(url=f"smtp://127.0.0.1:{server.port}", inbox=inbox, answers=answers)
    finally:
        server.stop()


@pytest.fixture
def smtp():
    with mail_server() as server:
        yield server
