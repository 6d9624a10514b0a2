"""Row ids in what was written on another site, where the same rows had other ids.

An entry cannot be rewritten, so it keeps a table of the new ids, which `reading.read` applies. An
id whose row did not come along turns negative: it stays distinct, and is nobody's.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from agentlog.content import Document

# By table, and then by the old id as text, since that is how JSON keeps it.
NewIds = dict[str, dict[str, int]]
Renumber = Callable[[str, int], int]

# The names under which stored JSON holds an id, a list of ids, or a table keyed by id.
ONE = {
    **dict.fromkeys(("workout", "workout_id", "moved", "missed", "reschedule"), "workout"),
    **dict.fromkeys(("activity", "activity_id"), "activity"),
    **dict.fromkeys(("goal", "goal_id"), "goal"),
    **{name: name for name in ("decline", "experiment", "import", "memory")},
    "checked": "agentlogentry",
    "coach": "athlete",
    "time_off": "timeoff",
    "token": "apitoken",
}
MANY = {
    **dict.fromkeys(("workouts", "unwritten", "moved_with"), "workout"),
    **dict.fromkeys(("activities", "not_done_by"), "activity"),
    "shown_entries": "agentlogentry",
}
KEYED = {
    **dict.fromkeys(("before", "after"), "workout"),
    **dict.fromkeys(("at_the_time", "rests_on"), "activity"),
}

# What comes before the id, in the keys that hold one.
KEYS = {
    "workout": (
        "ask_first_on|conflict|declined|may_be_unsynced|move|other_sport|outlook|plan-check"
        "|protected|recent_veto|repair:missed|routine|routine-searches-off|selection|shadow"
        "|unsure|workout_done"
    ),
    "activity": r"(?:declined:)?(?:ftp|lthr|max_hr|pace|swim_pace):\w*:[-\d]{10}",
    "change": "repair:back|tap",
    "goal": "race-prediction",
    "turn": "chat",
}
# Their numbers are counts, or positions in the log.
KEYS_WITHOUT_IDS = re.compile(r"(adopted|wording|repair):")
NUMBER = re.compile(r"[0-9]{1,19}")
LONGEST_KEY = 120


def by(new_ids: Mapping[str, Mapping[str, int]]) -> Renumber:
    return lambda table, old: new_ids.get(table, {}).get(str(old), -abs(old))


def in_document(document: Document, renumber: Renumber) -> Document:
    actor, content = document.actor, document.content
    outcome, receipt = (in_json(each, renumber) for each in (content.outcome, content.receipt))
    return replace(
        document,
        actor=replace(actor, id=actor.id and renumber("athlete", actor.id)),
        content=replace(content, outcome=outcome, receipt=receipt),
    )


def in_json(value: Any, renumber: Renumber, name: str = "", table: str | None = None) -> Any:
    """`name` is what the value is held under, and `table` is set where a number is an id."""
    if isinstance(value, list):
        return [in_json(each, renumber, table=MANY.get(name)) for each in value]
    if not isinstance(value, dict):
        return renumber(table, value) if table and type(value) is int else value
    found = {}
    for key, each in value.items():
        is_id = name in KEYED and NUMBER.fullmatch(key)
        new_key = str(renumber(KEYED[name], int(key))) if is_id else key
        found[new_key] = in_json(each, renumber, key, table if key == "id" else ONE.get(key))
    return found


def in_key(key: str, seq: int, renumber: Renumber) -> str:
    """The key by which the same effect is known here.

    One with any other number in it is retired, or it could pass for a new effect on another row,
    which would then never be written.
    """
    for table, start in KEYS.items():
        if found := re.fullmatch(rf"((?:{start}):)({NUMBER.pattern})(:.*)?", key):
            new_id = renumber(table, int(found[2]))
            new_key = f"{found[1]}{new_id}{found[3] or ''}"
            return new_key if new_id > 0 and len(new_key) <= LONGEST_KEY else _retired(key, seq)
    has_a_number = any(map(NUMBER.fullmatch, key.split(":")))
    return _retired(key, seq) if has_a_number and not KEYS_WITHOUT_IDS.match(key) else key


def _retired(key: str, seq: int) -> str:
    """Its first words stay, since they say what kind of effect it was."""
    words = ":".join(part for part in key.split(":") if not NUMBER.fullmatch(part))
    return f"{words[:90]}:entry-{seq}"
