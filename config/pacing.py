"""Letting other writers in between the transactions of a long job."""

import time

from django.db import connection

LONGEST_PAUSE_S = 0.5


class Pace:
    """Around each transaction. It leaves the database free for as long as the last one held it.

    SQLite keeps no queue: a writer that is waiting tries again now and then, and gets in only if
    there are gaps.
    """

    def __init__(self) -> None:
        self.began = self.next_at = 0.0

    def __enter__(self) -> None:
        time.sleep(max(0, self.next_at - time.monotonic()))
        self.began = time.monotonic()

    def __exit__(self, *_: object) -> None:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            now = time.monotonic()
            self.next_at = now + min(now - self.began, LONGEST_PAUSE_S)
