import datetime as dt
import io
import zipfile
import zlib
from contextlib import suppress

from cryptography.fernet import InvalidToken
from django.db import connection

from agents.account import download
from config.encryption import decrypt
from tests import fit_writer
from training import history


def ride(rider, offset, watts=200):
    start = rider.athlete.instant(rider.day(offset), dt.time(7))
    rider.upload(fit_writer.ride(start, seconds=400, power=[watts, watts + 40]))


def curve(rider):
    rider.athlete.refresh_from_db()
    return history.curve(rider.athlete, rider.day())


def exported(rider):
    return b"".join(download.begin(rider.athlete, rider.origin))


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def dump(*, decrypted=False):
    """Every row of every table, whether or not Django has a model for it."""
    tables = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            tables[table] = [str([_cell(c, decrypted) for c in row]) for row in cursor.fetchall()]
    return tables


def holding(marker, tables):
    return {table for table, rows in tables.items() if marker in "".join(rows)}


def _cell(value, decrypted):
    if not isinstance(value, bytes | memoryview):
        return str(value)
    value = bytes(value)
    with suppress(InvalidToken, zlib.error):
        value = decrypt(value) if decrypted else value
        value = zlib.decompress(value)
    return value
