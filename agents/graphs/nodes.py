"""The steps that the graphs are made of. Each may run twice, with one effect."""

from dataclasses import dataclass
from typing import Any, TypedDict

from langgraph.runtime import Runtime

from agentlog.content import Origin
from agents.actions import (
    adapt,
    calls,
    declines,
    escalations,
    repairs,
    seasons,
    selecting,
    shadows,
    weeks,
)
from agents.calls.assessment import assess_these
from agents.calls.snapshots import gather
from agents.models import ChangeItem, Run
from agents.rules import receipts
from agents.rules.receipts import Receipt
from athletes.models import Athlete
from training import plan


class State(TypedDict, total=False):
    """Checkpoints are stored in clear, so this holds ids and branch names only."""

    run: int
    branch: str


@dataclass(frozen=True)
class Context:
    run: Run
    athlete: Athlete
    origin: Origin

    @property
    def receipt(self) -> Receipt:
        return receipts.from_json(self.run.receipt)

    @property
    def trigger(self) -> str:
        return self.run.job.cause

    def read_inputs(self) -> Any:
        inputs = gather(self.athlete, self.run.day, night_is_over=self.run.graph != "audit")
        return receipts.INPUTS.dump_python(inputs, mode="json")


def fetch(state: State, runtime: Runtime[Context]) -> None:
    runtime.context.run.inputs = runtime.context.read_inputs()


def analyse(state: State, runtime: Runtime[Context]) -> None:
    run = runtime.context.run
    # They are stored only here, so a run that was cut off just after `fetch` reads them again.
    run.inputs = run.inputs or runtime.context.read_inputs()
    run.receipt = receipts.to_json(receipts.issue(receipts.INPUTS.validate_python(run.inputs)))
    run.save(update_fields=["inputs", "receipt"])


def check_workouts(state: State, runtime: Runtime[Context]) -> State:
    context = runtime.context
    planned = list(plan.workouts(context.athlete).filter(date=context.run.day))
    # Whether they are done matters only to the steps that follow.
    workouts = assess_these(planned, (), context.receipt)
    if any(each.cap for each in workouts):
        return {"branch": "cap"}
    # With no cap, there may still be an original to offer back or a proposal to withdraw.
    proposed = ChangeItem.objects.filter(workout__in=planned, pending=True)
    if any(each.differs for each in workouts) or proposed.exists():
        return {"branch": "restore"}
    return {"branch": "approve"}


def record_audit(state: State, runtime: Runtime[Context]) -> None:
    context = runtime.context
    calls.record_audit(
        context.athlete,
        context.receipt,
        context.origin,
        trigger=context.trigger,
        key=context.run.key("call"),
    )


def record_call(state: State, runtime: Runtime[Context]) -> None:
    context, newest = runtime.context, runtime.context.receipt
    standing = calls.record_morning_call(
        context.athlete,
        newest,
        context.origin,
        trigger=context.trigger,
        key=context.run.key("call"),
        recheck=context.run.graph == "recheck",
    )
    # On the newest data and before any planning, so that no gate or fault there delays it.
    decline = declines.follow(context.athlete, newest, context.origin)
    escalations.review(context.athlete, newest, decline, context.origin)
    if standing != newest:
        context.run.receipt = receipts.to_json(standing)
        context.run.save(update_fields=["receipt"])
    shadows.record(context.athlete, standing, context.origin)


def follow_season(state: State, runtime: Runtime[Context]) -> None:
    context = runtime.context
    seasons.keep_up(context.athlete, context.origin)


def repair_week(state: State, runtime: Runtime[Context]) -> None:
    context = runtime.context
    repairs.review_week(context.athlete, context.receipt, context.origin)


def select_workout(state: State, runtime: Runtime[Context]) -> None:
    context = runtime.context
    selecting.confirm_todays(context.athlete, context.receipt, context.origin)


def announce_weeks(state: State, runtime: Runtime[Context]) -> None:
    context = runtime.context
    weeks.announce(context.athlete, context.run.day, context.origin)


def record_caps(state: State, runtime: Runtime[Context]) -> None:
    context = runtime.context
    calls.record_caps(context.athlete, context.receipt, context.origin, key=context.run.key("cap"))


def adjust(state: State, runtime: Runtime[Context]) -> None:
    context = runtime.context
    adapt.adapt_day(
        context.athlete,
        context.receipt,
        context.origin,
        key=context.run.key("adjust"),
        ask_first=context.run.job.payload.get("edited_day") == context.run.day.isoformat(),
    )


def follow_up(state: State, runtime: Runtime[Context]) -> None:
    context = runtime.context
    illness = context.receipt.snapshot.symptoms.illness
    if illness and illness.reported_on < context.run.day:
        calls.ask_if_still_ill(context.athlete, context.run.day, context.origin)


def branch(state: State) -> str:
    return state["branch"]
