"""rotate_key in slices of two, which survives so many of one statement and dies at the next."""

import os
import sys

import django

django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402

from ops.backups import reencrypting  # noqa: E402

reencrypting.SLICE = 2
fatal, survived = sys.argv[1], int(sys.argv[2])


def watch(execute, sql, *rest):
    global survived
    result = execute(sql, *rest)
    if sql.startswith(fatal) and (survived := survived - 1) < 0:
        os._exit(9)
    return result


with connection.execute_wrapper(watch):
    call_command("rotate_key")
