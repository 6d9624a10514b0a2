"""Where LangGraph keeps a run's place: beside the data, on a connection of its own."""

import atexit
import os
import sqlite3
import time
from contextlib import closing
from functools import cache
from typing import Any

from django.conf import settings
from django.db import connection
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

SETUP_LOCK = 0x50164E


def saver() -> BaseCheckpointSaver[Any]:
    # By process, because a connection must not cross a fork.
    return _saver(os.getpid(), connection.vendor, str(settings.HOME))


def forget(prefix: str) -> None:
    """Delete every thread whose id starts so. Only unfinished runs have one, so they are few."""
    store = saver()
    for thread in {each.config["configurable"]["thread_id"] for each in store.list(None)}:
        if thread.startswith(prefix):
            store.delete_thread(thread)
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(settings.HOME / "checkpoints.sqlite3", timeout=30)) as file:
            file.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")


@cache
def _saver(_process: int, vendor: str, _home: str) -> BaseCheckpointSaver[Any]:
    # With no modules allowed, a tampered checkpoint cannot make the reader run code.
    serde = JsonPlusSerializer(allowed_msgpack_modules=None)
    return _on_sqlite(serde) if vendor == "sqlite" else _on_postgresql(serde)


def _on_sqlite(serde: JsonPlusSerializer) -> BaseCheckpointSaver[Any]:
    from filelock import FileLock
    from langgraph.checkpoint.sqlite import SqliteSaver

    path = settings.HOME / "checkpoints.sqlite3"
    store = SqliteSaver(sqlite3.connect(path, timeout=30, check_same_thread=False), serde=serde)
    # Switching a new file to WAL does not wait for another process that is doing the same.
    with FileLock(settings.HOME / "checkpoints.lock"):
        store.setup()
    # A power cut may lose the last checkpoints, which only means that their nodes run again.
    store.conn.execute("PRAGMA synchronous=NORMAL")
    return store


def _on_postgresql(serde: JsonPlusSerializer) -> BaseCheckpointSaver[Any]:
    from langgraph.checkpoint.postgres import PostgresSaver
    from psycopg.rows import dict_row
    from psycopg_pool import ConnectionPool

    params: dict[str, Any] = connection.get_connection_params()
    for only_for_django in ("context", "cursor_factory"):
        params.pop(only_for_django, None)
    params |= {"autocommit": True, "row_factory": dict_row, "prepare_threshold": None}
    pool: ConnectionPool[Any] = ConnectionPool(
        kwargs=params, min_size=1, max_size=2, open=True, check=ConnectionPool.check_connection
    )
    atexit.register(pool.close)
    store = PostgresSaver(pool, serde=serde)
    with pool.connection() as guard:
        # Polled, because setup builds indexes concurrently, which would wait on a blocked lock.
        lock = "SELECT pg_try_advisory_lock(%s) AS held"
        while not guard.execute(lock, [SETUP_LOCK]).fetchone()["held"]:
            time.sleep(0.1)
        try:
            store.setup()
        finally:
            guard.execute("SELECT pg_advisory_unlock(%s)", [SETUP_LOCK])
    return store
