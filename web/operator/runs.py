"""A run as the operator sees it."""

from dataclasses import dataclass

from django.db.models import QuerySet

from agents.models import ModelCall, Run
from web.operator import costs


def without_health_data() -> QuerySet[Run]:
    runs = Run.objects.defer("inputs", "receipt").prefetch_related("model_calls")
    return runs.order_by("-pk")


@dataclass(frozen=True)
class Report:
    run: Run

    @property
    def state(self) -> str:
        if self.run.failure:
            return f"Failed: {self.run.failure}"
        if not self.run.finished:
            return "Not finished"
        # A run that was interrupted, and then dropped with its job, never recorded its steps.
        return "Finished" if self.run.steps else "No record"

    @property
    def tone(self) -> str:
        return "error" if self.run.failure else "success" if self.state == "Finished" else ""

    @property
    def duration(self) -> str:
        return "" if self.run.duration_ms is None else f"{self.run.duration_ms:,} ms"

    @property
    def steps(self) -> list[tuple[str, float]]:
        return [(name.replace("_", " ").capitalize(), ms) for name, ms in self.run.steps]

    @property
    def calls(self) -> list[ModelCall]:
        return list(self.run.model_calls.all())

    @property
    def provider(self) -> str:
        return ", ".join(sorted({f"{call.model} at {call.provider}" for call in self.calls}))

    @property
    def tokens(self) -> int:
        return sum(call.prompt_tokens + call.completion_tokens for call in self.calls)

    @property
    def cost(self) -> str:
        each = [costs.cost(c.model, c.prompt_tokens, c.completion_tokens) for c in self.calls]
        return costs.in_words(*each) if each else ""
