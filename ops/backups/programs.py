"""Finding and running PostgreSQL's client programs."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

from django.db import connection
from psycopg.conninfo import make_conninfo

from athletes.transactions import Refused

# Where Debian, Red Hat and Homebrew keep each major version, off the PATH.
USUAL_FOLDERS = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql@*/bin")
ONLY_FOR_PSYCOPG = ("context", "cursor_factory", "prepare_threshold")


def run_on_database(name: str, *arguments: str) -> None:
    params = connection.get_connection_params()
    # Every user of the machine can read a command line.
    password = params.pop("password", "")
    for left_out in (*ONLY_FOR_PSYCOPG, "sslpassword"):
        params.pop(left_out, None)
    secret = {"PGPASSWORD": password} if password else {}
    run(name, "--no-password", f"--dbname={make_conninfo(**params)}", *arguments, **secret)


def run(name: str, *arguments: str, **environment: str) -> None:
    done = subprocess.run(
        [find(name), *arguments],
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0] or f"exit status {done.returncode}"
        raise Refused(f"{name} failed: {cause}")


@cache
def find(name: str) -> str:
    """The nearest in version to the server. An older one refuses to work with it."""
    server = connection.get_database_version()[0]
    usual = [str(each) for folder in USUAL_FOLDERS for each in Path("/").glob(f"{folder}/{name}")]
    versions = {path: _version(path) for path in filter(None, [shutil.which(name), *usual])}
    if fitting := [path for path, version in versions.items() if version >= server]:
        return min(fitting, key=versions.__getitem__)
    newest = max(versions.values(), default=0)
    found = f"is version {newest}, older than the server" if newest else "is not installed"
    raise Refused(
        f"{name} {found}. Install PostgreSQL {server}'s client programs "
        f"(postgresql-client-{server} on Debian), or put them on the PATH."
    )


def _version(path: str) -> int:
    try:
        said = subprocess.run([path, "--version"], capture_output=True, text=True).stdout
    except OSError:
        return 0
    match = re.search(r"\(PostgreSQL\) (\d+)", said)
    return int(match[1]) if match else 0
