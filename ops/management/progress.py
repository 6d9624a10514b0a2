"""A progress bar for the terminal, or a line now and then for a log file."""

import time
from typing import Self, TextIO

WIDTH = 30
# Anything quicker than this needs no bar.
QUIET_SECONDS = 0.4


class ProgressBar:
    def __init__(self, stream: TextIO) -> None:
        self.stream, self.began = stream, time.monotonic()
        self.shown: int | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, problem: object, *_: object) -> None:
        if self.shown is not None:
            if not problem:
                self.show(1)
            self.stream.write("\n" if self.stream.isatty() else "")

    def show(self, fraction: float) -> None:
        live = self.stream.isatty()
        percent = int(100 * fraction) if live else int(10 * fraction) * 10
        if percent != self.shown and time.monotonic() - self.began > QUIET_SECONDS:
            bar = f"[{'#' * (percent * WIDTH // 100):<{WIDTH}}] {percent:3}%"
            self.stream.write(f"\r{bar}" if live else f"{bar}\n")
            self.stream.flush()
            self.shown = percent
