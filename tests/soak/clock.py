"""One clock for all the soak's processes. It runs at the usual speed, and can be put forward."""

import datetime as dt
import mmap
import os
import time
from pathlib import Path

from django.utils import timezone

FLOAT_BYTES = 8


class Clock:
    def __init__(self):
        with Path(os.environ["SOAK_FOLDER"], "clock").open("a+b") as file:
            file.truncate(FLOAT_BYTES)
            self.shared = memoryview(mmap.mmap(file.fileno(), FLOAT_BYTES)).cast("d")

    def install(self):
        """Before the product is imported, since it keeps references to `timezone.now`."""
        timezone.now = self.now

    def now(self):
        return dt.datetime.fromtimestamp(time.time() + self.shared[0], dt.UTC)

    def move_to(self, moment):
        self.shared[0] = moment.timestamp() - time.time()

    def shift(self, **time):
        self.shared[0] += dt.timedelta(**time).total_seconds()
