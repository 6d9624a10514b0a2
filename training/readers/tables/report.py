"""The warnings about one file."""

MAX_WARNINGS = 50


class Report:
    """Keeps the warnings nearest the top of the file, and counts the rest."""

    def __init__(self) -> None:
        self._kept: list[tuple[int, str]] = []
        self._count = 0
        self._lines: set[int] = set()

    def warn(self, message: str, *, line: int = 0) -> None:
        """Without a line, the warning is about the whole file and comes first."""
        self._count += 1
        self._lines.add(line)
        self._kept.append((line, message))
        if len(self._kept) > 20 * MAX_WARNINGS:
            self._kept = self._first()

    def warn_once(self, message: str, *, line: int) -> None:
        """Warns only if nothing has been said about the line yet."""
        if line not in self._lines:
            self.warn(message, line=line)

    def warnings(self) -> list[str]:
        messages = [message for _, message in self._first()]
        if self._count > len(messages):
            messages.append(f"Further warnings not shown: {self._count - len(messages):,}.")
        return messages

    def lines(self) -> set[int]:
        """The lines about which something has been said."""
        return self._lines - {0}

    def first_about_a_line(self) -> str | None:
        return next((message for line, message in self._first() if line), None)

    def _first(self) -> list[tuple[int, str]]:
        return sorted(self._kept, key=lambda warning: warning[0])[:MAX_WARNINGS]
