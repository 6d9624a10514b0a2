"""One turn's exchange with the model. Each step saves its place, and may be run twice."""

import json
from dataclasses import asdict, dataclass, field
from functools import partial

from agentlog.content import Origin
from agents.chat import conversation, safety, situation, tools
from agents.chat.lookups import Found
from agents.llm import client, gates, prompts
from agents.llm.checking.check import FAULTS, AllowedFacts, fault_in
from agents.llm.client import Message, NoAnswer, Prompt, Said
from agents.models import AgentAction, Turn
from agents.operations import agent_actions
from agents.readiness.current import current_call, safety_advice
from athletes.transactions import atomic_for

MOST_STEPS, MOST_CALLS = 8, 12
# In a row. A small model can repeat a call that fails for as long as it is let.
MOST_FAILED_STEPS = 3
MOST_SHOWN, MOST_REFERENCES = 12, 4
GATES = {
    "language_model_consent": "you have not consented to a language model",
    "model_budget": "today’s allowance for the language model is used up",
    "language_model_switch": "whoever runs this site has paused the language model",
}


@dataclass
class Working:
    messages: list[Message]
    # What the tools have said, in the product's own sentences.
    looked_up: list[str] = field(default_factory=list)
    steps: int = 0
    calls: int = 0
    failed_steps: int = 0
    corrected: bool = False


class Exchange:
    def __init__(self, turn: Turn, origin: Origin) -> None:
        self.turn, self.athlete, self.origin = turn, turn.athlete, origin
        self.today = self.athlete.day_at(origin.now)
        self.working = Working(**turn.working) if turn.working else self._opening()

    @property
    def next_step(self) -> str:
        last = self.working.messages[-1]
        if self.turn.state != Turn.State.THINKING:
            return "end"
        return (
            "think" if last["role"] != "assistant" else "act" if "tool_calls" in last else "check"
        )

    def think(self) -> None:
        if self.working.steps >= MOST_STEPS:
            self._break_off("the model took too many steps")
        elif self.working.failed_steps >= MOST_FAILED_STEPS:
            self._break_off("the model kept asking for what cannot be done")
        elif self.origin.now - self.turn.at > conversation.PATIENCE:
            self._break_off(conversation.TOO_LATE)
        elif gate := gates.closed_gate(self.athlete, self.origin):
            self._break_off(GATES[gate])
        else:
            try:
                prompt = Prompt("chat", self.working.messages, tools.offered())
                said = client.ask(self.athlete, prompt)
            except NoAnswer as problem:
                self._break_off(str(problem))
            else:
                self._take(said)

    def act(self) -> None:
        """In one transaction, so that the calls' effects and their results are saved together."""
        with atomic_for(self.athlete, self.origin) as tx:
            if self._has_been_ended():
                return
            calls = self.working.messages[-1]["tool_calls"]
            self.working.failed_steps += 1
            for number, call in enumerate(calls, self.working.calls - len(calls) + 1):
                key = f"chat:{self.turn.pk}:call{number:05}"
                relay = partial(agent_actions.relay, tx, turn=self.turn, key=key)
                found = tools.carry_out(tx, **call["function"], relay=relay)
                self._read(found)
                if not found.has_failed:
                    self.working.failed_steps = 0
                result = {"role": "tool", "tool_call_id": call["id"], "content": str(found)}
                self.working.messages.append(result)
            if any(tools.reports_a_red_flag(**call["function"]) for call in calls):
                conversation.finish(self.turn, Turn.State.SAFETY, safety.MESSAGE)
            else:
                self._save()

    def check(self) -> None:
        text = Said(content=self.working.messages[-1]["content"]).text
        if not (fault := fault_in(text, self.allowed_facts())):
            conversation.finish(self.turn, Turn.State.ANSWERED, text.replace("*", ""))
        elif self.working.corrected or self.working.steps >= MOST_STEPS:
            self.turn.looked_up = self.working.looked_up[:MOST_SHOWN]
            answer = f"I have held back the model’s answer, because {FAULTS[fault]}."
            conversation.finish(self.turn, Turn.State.STOOD_IN, answer)
        else:
            again = prompts.TRY_AGAIN.format(fault=FAULTS[fault])
            # A small model often says that it has done what it has only been asked to.
            if not self.turn.actions.exists():
                again += f" {prompts.NOTHING_DONE}"
            self.working.messages.append({"role": "user", "content": again})
            self.working.corrected = True
            self._save()

    def allowed_facts(self) -> AllowedFacts:
        call = current_call(self.athlete, self.today)
        verdict = call.decision.verdict if call else None
        # A symptom outranks a call that has yet to catch up with it.
        if safety_advice(self.athlete, self.today) or conversation.follows_a_red_flag(self.turn):
            verdict = "REST"
        acted = self.turn.actions.filter(state=AgentAction.State.DONE).exists()
        # Read again, since the turn may have changed it.
        known = [line for _, line in situation.describe(self.athlete, self.today).lines]
        lines = (*known, *self.working.looked_up)
        return AllowedFacts("chat", lines, self.today, self.today, verdict, acted)

    def _opening(self) -> Working:
        known = situation.describe(self.athlete, self.today)
        messages = [{"role": "system", "content": f"{prompts.CHAT}\n\n{known}"}]
        for earlier in conversation.recalled(self.turn):
            messages.append({"role": "user", "content": earlier.question})
            messages.append({"role": "assistant", "content": earlier.answer})
        messages.append({"role": "user", "content": self.turn.question})
        return Working(messages)

    def _take(self, said: Said) -> None:
        """Whole, because some servers refuse the next request without all that they sent."""
        message = {
            "content": "",
            **said.model_dump(mode="json", exclude_none=True),
            "role": "assistant",
        }
        taken = {
            call["id"] for each in self.working.messages for call in each.get("tool_calls", ())
        }
        for call in message.pop("tool_calls", ()):
            self.working.calls += 1
            # Some servers give no id, or the same one each time.
            if not isinstance(call.get("id"), str) or call["id"] in ("", *taken):
                call["id"] = f"call{self.working.calls:05}"
            taken.add(call["id"])
            if not isinstance(given := call["function"].get("arguments"), str):
                call["function"]["arguments"] = json.dumps(given)
            message.setdefault("tool_calls", []).append({"type": "function", **call})
        if self.working.calls > MOST_CALLS:
            self._break_off("the model took too many steps")
            return
        self.working.messages.append(message)
        self.working.steps += 1
        self._save()

    def _read(self, found: Found) -> None:
        self.working.looked_up += [line for _, line in found.lines if line]
        self.turn.read_outside_text |= found.has_outside_text
        shown = dict.fromkeys([*self.turn.shown_entries, *found.references])
        self.turn.shown_entries = list(shown)[:MOST_REFERENCES]

    def _has_been_ended(self) -> bool:
        """By another worker, after a slow model has made this one outlast its lease."""
        if self.athlete.turns.filter(pk=self.turn.pk, state=Turn.State.THINKING).exists():
            return False
        self.turn.state = Turn.State.STOOD_IN
        return True

    def _break_off(self, why: str) -> None:
        if not self._has_been_ended():
            conversation.break_off(self.turn, why, self.origin)

    def _save(self) -> None:
        if not self._has_been_ended():
            self.turn.working = asdict(self.working)
            self.turn.save(force_update=True)
