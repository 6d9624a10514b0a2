import json
from types import SimpleNamespace

import pytest
from django.core.management import ManagementUtility
from django.db import connections


@pytest.fixture
def command(db, capsys, monkeypatch):
    """Runs a command line as `manage.py` would, in this process."""
    monkeypatch.setattr(connections, "close_all", lambda: None)
    # Setting up again would leave logging attached to this test's captured output.
    monkeypatch.setattr("django.setup", lambda: None)

    def run(*arguments):
        try:
            ManagementUtility(["manage.py", *map(str, arguments)]).execute()
            code = 0
        except SystemExit as stopped:
            code = stopped.code
        out, err = capsys.readouterr()
        document = json.loads(out) if "--json" in arguments and out else None
        return SimpleNamespace(code=code, out=out, err=err, json=document)

    return run
