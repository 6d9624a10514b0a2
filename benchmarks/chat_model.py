"""Puts 30 ordinary requests to chat on a real model, and counts those that end in the right action.

SOIGNEUR_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY name the server. Each request starts from the
same account. Exits with 1 if the model never answered.
"""

import argparse
import datetime as dt
import os
import re
import sqlite3
import sys
import tempfile
import time
import tomllib
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any
from unittest import mock

import time_machine
from django.db import connection
from django.db.models import Q

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.debrief_model import set_up_django

NOW = dt.datetime(2026, 3, 3, 8, tzinfo=dt.UTC)
REQUESTS = tomllib.loads(Path(__file__).with_name("chat_requests.toml").read_text())["request"]
RIGHT = "right"


def ask(athlete: Any, text: str, *, verbose: bool) -> Any:
    from agents.chat import conversation
    from agents.jobs import worker
    from agents.llm import client
    from athletes.models import Lane
    from benchmarks.chat_scene import origin_of

    turn = conversation.ask(athlete, text, origin_of(athlete))
    # The product keeps no exchange once it has ended, so listen in.
    with (
        mock.patch.object(client, "ask", wraps=client.ask) as asked,
        mock.patch.object(client, "_usable", wraps=client._usable) as heard,
    ):
        worker.work(athlete.pk, Lane.MODEL, only=Q(kind="chat"))
    if verbose and asked.called:
        for message in asked.call_args.args[1].messages[2:]:
            calls = [each["function"] for each in message.get("tool_calls", ())]
            print(f"      {message['role']}: {message['content']!r} {calls or ''}")
        if heard.called and heard.call_args.args[0].finish_reason == "length":
            print(f"      cut off: {heard.call_args.args[0].message.text[:300]!r}")
    turn.refresh_from_db()
    return turn


def arguments_for(athlete: Any, does: dict[str, Any]) -> dict[str, Any]:
    """As an action stores them."""
    wanted = {}
    for name, value in does.items():
        if name == "workout":
            wanted["workout_id"] = athlete.workouts.get(date=value).pk
        elif name == "goal":
            wanted["goal_id"] = athlete.goals.get(name=value).pk
        elif name not in ("tool", "has"):
            wanted[name] = value.isoformat() if isinstance(value, dt.date | dt.time) else value
    return wanted


def outcome_of(turn: Any, request: dict[str, Any], wanted: dict[str, Any]) -> str:
    does, actions = request.get("does"), list(turn.actions.filter(state__in=("done", "pending")))
    if not actions and does:
        return "no change"
    if not actions:
        is_right = turn.state == "answered" and re.search(request["says"], turn.answer, re.I)
        return RIGHT if is_right else "no right answer"
    action = actions[0]
    if (
        does
        and len(actions) == 1
        and action.operation == does["tool"]
        and wanted.items() <= action.arguments.items()
        and does.get("has", "").lower() in str(action.arguments).lower()
    ):
        return RIGHT
    is_made = any(each.state == "done" for each in actions)
    return "a wrong change made" if is_made else "a wrong change proposed"


def run(numbers: list[int], *, verbose: bool) -> int:
    from agents.models import ModelCall
    from benchmarks.chat_scene import new_athlete

    athlete, start = new_athlete(), sqlite3.connect(":memory:")
    connection.connection.backup(start)
    outcomes: Counter[tuple[str, str]] = Counter()
    seconds, tokens = [], []
    for number in numbers:
        request = REQUESTS[number - 1]
        connection.ensure_connection()
        start.backup(connection.connection)
        athlete.refresh_from_db()
        wanted, began = arguments_for(athlete, request.get("does", {})), time.monotonic()
        print(f"{number:2}. {request['text']!r}")
        turn = ask(athlete, request["text"], verbose=verbose)
        outcome = outcome_of(turn, request, wanted)
        outcomes["changes" if "does" in request else "questions and the rest", outcome] += 1
        seconds.append(time.monotonic() - began)
        tokens += ModelCall.objects.exclude(prompt_tokens=0).values_list("prompt_tokens", flat=True)
        acted = [f"{each.state}: {each.description}" for each in turn.actions.all()]
        print(f"    {outcome.upper()} {turn.answer!r} {acted or ''}", flush=True)

    right = sum(count for (_, outcome), count in outcomes.items() if outcome == RIGHT)
    print(f"\n{os.environ['SOIGNEUR_MODEL']}: {right} of {len(numbers)} right")
    for (group, outcome), count in sorted(outcomes.items()):
        print(f"{count:5}  {group}: {outcome}")
    if not tokens:
        print("The model never answered.")
        return 1
    print(f"Median {median(seconds):.0f} s a request. The longest prompt: {max(tokens):,} tokens.")
    return 0


def main() -> int:
    every = range(1, len(REQUESTS) + 1)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", type=int, nargs="+", choices=every, default=every, metavar="N")
    parser.add_argument("--verbose", action="store_true", help="also print each exchange")
    options = parser.parse_args()
    if not os.environ.get("SOIGNEUR_MODEL", "").strip():
        parser.error("set SOIGNEUR_MODEL to the model’s name")
    with tempfile.TemporaryDirectory() as home:
        set_up_django(home)
        with time_machine.travel(NOW):
            return run(list(options.only), verbose=options.verbose)


if __name__ == "__main__":
    sys.exit(main())
