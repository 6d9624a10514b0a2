"""An entry as the lines that a model is given."""

from agentlog.content import Content, Fact


def lines_of(content: Content, *, only_tipped: bool = False) -> list[str]:
    """Of content that has been read as the model's audience."""
    facts = [fact for fact in content.seen if fact.value and not (only_tipped and _is_idle(fact))]
    return [*map(_line, facts), *(sentence.text for sentence in content.reasoning)]


def _is_idle(fact: Fact) -> bool:
    return bool(fact.evidence) and not fact.tipped


def _line(fact: Fact) -> str:
    usual = f" (usually {fact.baseline})" if fact.baseline else ""
    return f"{fact.label}: {fact.value}{usual}."
