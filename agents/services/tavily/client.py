"""Searching the web through Tavily, with the site's own key."""

from dataclasses import dataclass
from typing import Any

from agents.services.tavily.service import Tavily
from athletes.clients import http
from athletes.clients.errors import Failed

URL = "https://api.tavily.com/search"
MAX_RESULTS = 8
MAX_BYTES = 1024**2
BAD_KEY = "Tavily did not accept this site’s key."
REFUSALS = {
    401: BAD_KEY,
    432: "This site has used up the searches in its Tavily plan.",
    433: "This site has reached its spending limit with Tavily.",
}


@dataclass(frozen=True)
class Result:
    """Written by a stranger. Any part may be blank."""

    title: str
    url: str
    content: str


@dataclass(frozen=True)
class _Answer:
    results: list[dict[str, Any]]


def search(query: str) -> list[Result]:
    """Best first. Raises Failed for what only the site's operator can mend."""
    (key,) = Tavily().credentials
    # Without a key Tavily would still answer, though nobody had agreed to use it.
    if not (key and key.isascii() and key.isprintable()):
        raise Failed(BAD_KEY)
    reply = http.call(
        Tavily.key,
        "POST",
        URL,
        headers=http.bearer(key),
        json={"query": query, "search_depth": "basic", "max_results": MAX_RESULTS},
        max_bytes=MAX_BYTES,
    )
    if reply.status in REFUSALS:
        raise Failed(REFUSALS[reply.status])
    return [
        Result(*(_text(row.get(name)) for name in ("title", "url", "content")))
        for row in reply.read(_Answer).results[:MAX_RESULTS]
    ]


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""
