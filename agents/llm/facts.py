"""An entry as the lines that a model is given."""

from agentlog.content import Content, Fact


def lines_of(content: Content, *, only_tipped: bool = False) -> list[str]:
    """Of content that has been read as the model's audience."""
    facts = [fact for fact in content.seen if fact.value]
    if only_tipped:
        facts = [fact for fact in facts if fact.tipped or not fact.evidence]
    return [*map(_line, facts), *(sentence.text for sentence in content.reasoning)]


def _line(fact: Fact) -> str:
    usual = f" (usually {fact.baseline})" if fact.baseline else ""
    return f"{fact.label}: {fact.value}{usual}."
