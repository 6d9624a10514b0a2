"""`python ARGUMENTS` as a real process, forked from one that has the slow libraries loaded.

Settings and the product's own code are still read afresh by each. tests/e2e/install starts cold.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.paths import ROOT


class Python:
    """Used as `subprocess.Popen` is."""

    def __init__(self, arguments, env, stdout=os.devnull, stderr=os.devnull):
        self.arguments = [str(each) for each in arguments]
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(["tests.libraries"])
        self.process = forks.Process(target=_main, args=[self.arguments, env, stdout, stderr])
        self.process.start()
        self.terminate, self.kill = self.process.terminate, self.process.kill

    def poll(self):
        return self.process.exitcode

    def wait(self, timeout=None):
        self.process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.arguments, timeout)
        return self.poll()


def run(arguments, env):
    """As `subprocess.run` does, with the output captured as text."""
    with tempfile.TemporaryDirectory() as folder:
        out, err = Path(folder, "out"), Path(folder, "err")
        process = Python(arguments, env, out, err)
        try:
            code = process.wait(120)
        finally:
            process.kill()
        return subprocess.CompletedProcess(arguments, code, out.read_text(), err.read_text())


def _main(arguments, env, *outputs):
    for stream, path in zip((sys.stdout, sys.stderr), outputs, strict=True):
        with Path(path).open("a") as file:
            os.dup2(file.fileno(), stream.fileno())
    os.chdir(ROOT)
    os.environ.clear()
    os.environ.update(env)
    if arguments[0] == "-m":
        sys.argv = arguments[1:]
        runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
    else:
        sys.argv = arguments
        runpy.run_path(arguments[0], run_name="__main__")
