"""Having the model word an entry that has already been written, and acted on, without it."""

import re
from string import ascii_uppercase

from agentlog.content import Content, Fact, Origin, Sentence, public, statement, suppressed
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Reading, read
from agents.llm import client, facts, gates, prompts
from agents.llm.checking.check import FAULTS, AllowedFacts, fault_in
from agents.llm.client import NoAnswer, Prompt
from agents.phrases import day_name
from agents.readiness.current import current_call, safety_advice
from athletes import switches
from athletes.models import Athlete
from athletes.transactions import atomic_for
from training.metrics.workouts import Prescription

BARRED = "it rests on data that may not go to a language model"


def key_of(seq: int) -> str:
    return f"wording:{seq}"


def of(athlete: Athlete, seq: int) -> Reading | None:
    """The model's wording of an entry, or the note of why there is none."""
    found = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, key=key_of(seq)).first()
    return read(found, OWNER) if found else None


def reword(athlete: Athlete, seq: int, origin: Origin) -> None:
    if of(athlete, seq) or not gates.MODEL.is_set_up:
        return
    if gates.closed_gate(athlete, origin, may_shadow=True):
        return
    entry = AgentLogEntry.objects.get(chain_id=athlete.chain_id, seq=seq)
    reading = read(entry, gates.audience_for(athlete))
    try:
        # Without the reason, a model could only make one up.
        if not reading.outcome or reading.content.reasoning != read(entry, OWNER).content.reasoning:
            content = _stood_in("barred", BARRED)
        elif entry.kind == Kind.WORKOUT_SELECTION:
            content = _ordered(athlete, reading)
        else:
            content = _worded(athlete, reading, origin)
    except NoAnswer as problem:
        content = _stood_in(problem.failure, str(problem))
    if not content.mark and not switches.LANGUAGE_MODEL.is_on:
        summary = "The language model’s wording would have been used here, but it is on trial."
        content = statement(summary, mark="shadow", outcome={"gate": switches.LANGUAGE_MODEL.gate})
    content.outcome["refers_to"] = seq
    with atomic_for(athlete, origin) as tx:
        # It may have been erased while the model was writing.
        if AgentLogEntry.objects.filter(pk=entry.pk, stored__isnull=False).exists():
            tx.log(Kind.WORDING, content, about=entry.about, key=key_of(seq))


def facts_for(athlete: Athlete, reading: Reading, origin: Origin) -> AllowedFacts:
    today, lines = athlete.day_at(origin.now), tuple(facts.lines_of(reading.content))
    if reading.kind == Kind.POST_WORKOUT:
        return AllowedFacts("debrief", (reading.summary, *lines), today, reading.about)
    call = current_call(athlete, reading.about)
    verdict = call.decision.verdict if call else None
    day = f"The change is for {day_name(reading.about)}."
    lines = (day, *([f"The call is {verdict}."] if verdict else []), *lines)
    return AllowedFacts("explanation", lines, today, reading.about, verdict)


def prompt_for(allowed: AllowedFacts) -> Prompt:
    task = prompts.DEBRIEF if allowed.purpose == "debrief" else prompts.EXPLANATION
    return _prompt(allowed.purpose, task, [f"Today is {day_name(allowed.today)}.", *allowed.lines])


def _worded(athlete: Athlete, reading: Reading, origin: Origin) -> Content:
    allowed = facts_for(athlete, reading, origin)
    # The check misses some ways of saying "train anyway", which here would do the most harm.
    if allowed.verdict == "REST" or (allowed.verdict and safety_advice(athlete, reading.about)):
        return _stood_in("safety", "advice to rest is always given in Soigneur’s own words")
    text = client.ask(athlete, prompt_for(allowed)).text
    if fault := fault_in(text, allowed):
        return _stood_in(fault, FAULTS[fault])
    parts: tuple[Fact | Sentence, ...] = (*reading.content.seen, *reading.content.reasoning)
    sources = tuple(sorted({source for part in parts for source in part.sources}))
    words = Sentence(" ".join(text.split()), any(part.biometric for part in parts), sources)
    summary = "The language model put an earlier entry in its own words."
    return Content(public(summary), summary, reasoning=(words,))


def _ordered(athlete: Athlete, reading: Reading) -> Content:
    allowed = [Prescription(**each) for each in reading.outcome["allowed"]]
    options = dict(zip(ascii_uppercase, allowed, strict=False))
    lines = [
        reading.summary,
        *(f"{letter}: {each} ({each.name})" for letter, each in options.items()),
    ]
    answer = client.ask(athlete, _prompt("order", prompts.ORDER, lines)).text
    letters = re.split(r"[\s,.>]+", answer.strip(" ."))
    if sorted(letters) != list(options):
        return _stood_in("workout", "it did not keep to the alternatives that the rules allow")
    order = ", then ".join(f"“{options[letter].name}”" for letter in letters)
    summary = "The language model put the alternatives in an order of its own."
    return statement(summary, f"If not that one, it would try {order}.")


def _prompt(purpose: str, task: str, lines: list[str]) -> Prompt:
    facts = "\n".join(lines)
    return Prompt(
        purpose, [{"role": "system", "content": task}, {"role": "user", "content": facts}]
    )


def _stood_in(gate: str, why: str) -> Content:
    return suppressed(gate, f"The language model’s wording is not used here: {why}.")
