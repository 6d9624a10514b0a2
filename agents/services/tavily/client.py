"""Searching the web through Tavily, with the site's own key."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator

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


Text = Annotated[str, BeforeValidator(lambda value: value if isinstance(value, str) else "")]


@dataclass(frozen=True)
class Result:
    """Written by a stranger. Any part may be blank."""

    title: Text = ""
    url: Text = ""
    content: Text = ""


@dataclass(frozen=True)
class _Answer:
    results: list[Result]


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
    return reply.read(_Answer).results[:MAX_RESULTS]
