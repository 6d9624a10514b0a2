"""The morning call, its re-checks and the evening audit, step by step."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from agents.changes import changes
from agents.graphs.base import Context, State, branch
from agents.graphs.timing import Steps
from agents.readiness import adapt, calls, morning_message, shadows
from agents.readiness.assessment import assess_these
from agents.readiness.inputs.lately import Lately
from agents.readiness.inputs.snapshots import live_inputs
from agents.readiness.rules import receipts
from agents.readiness.rules.receipts import Receipt


@dataclass(frozen=True)
class CallContext(Context):
    @cached_property
    def receipt(self) -> Receipt:
        """Of the call that stands. A re-check may have left an earlier one standing."""
        return receipts.from_json(self.run.receipt)

    @property
    def lately(self) -> Lately:
        return self._lately.caught_up()

    @cached_property
    def _lately(self) -> Lately:
        return Lately(self.athlete, self.run.day)

    def let_stand(self, receipt: Receipt, *also_save: str) -> None:
        self.run.receipt = receipts.to_json(receipt)
        self.run.save(update_fields=["receipt", *also_save])
        vars(self).pop("receipt", None)

    @cached_property
    def newest(self) -> Receipt:
        """What the newest data says."""
        return receipts.issue(receipts.INPUTS.validate_python(self.run.inputs))

    def read_inputs(self) -> Any:
        is_audit = self.run.graph == "audit"
        inputs = live_inputs(self.lately, night_is_over=not is_audit, now=self.origin.now)
        return receipts.INPUTS.dump_python(inputs, mode="json")


def morning(*after_the_call: Callable[..., None]) -> StateGraph[State, CallContext]:
    """GO, MODIFY or REST. Other features take their steps before the day's workouts are capped."""
    graph = StateGraph(State, context_schema=CallContext)
    graph.add_node("weigh_signals", Steps(fetch, weigh_signals))
    graph.add_node("record_call", record_call)
    graph.add_node("review_plan", Steps(*after_the_call, check_workouts))
    graph.add_sequence([("cap", record_caps), ("adjust", adjust), ("follow_up", follow_up)])

    graph.add_edge(START, "weigh_signals")
    graph.add_edge("weigh_signals", "record_call")
    graph.add_edge("record_call", "review_plan")
    graph.add_conditional_edges(
        "review_plan", branch, {"cap": "cap", "restore": "adjust", "approve": "follow_up"}
    )
    graph.add_edge("follow_up", END)
    return graph


def audit() -> StateGraph[State, CallContext]:
    """Is tomorrow's workout still a good idea?"""
    graph = StateGraph(State, context_schema=CallContext)
    graph.add_sequence(
        [
            ("fetch", fetch),
            ("analyse_fatigue", weigh_signals),
            ("check_next_workout", check_workouts),
        ]
    )
    graph.add_sequence([("explain", record_audit), ("adjust", adjust)])
    graph.add_node("approve", record_audit)

    graph.add_edge(START, "fetch")
    graph.add_conditional_edges(
        "check_next_workout", branch, {"cap": "explain", "restore": "explain", "approve": "approve"}
    )
    graph.add_edge("adjust", END)
    graph.add_edge("approve", END)
    return graph


def fetch(state: State, runtime: Runtime[CallContext]) -> None:
    runtime.context.run.inputs = runtime.context.read_inputs()


def weigh_signals(state: State, runtime: Runtime[CallContext]) -> None:
    run = runtime.context.run
    # They are stored only here, so a run that was cut off just after `fetch` reads them again.
    run.inputs = run.inputs or runtime.context.read_inputs()
    runtime.context.let_stand(runtime.context.newest, "inputs")


def record_call(state: State, runtime: Runtime[CallContext]) -> None:
    context, newest = runtime.context, runtime.context.receipt
    current = calls.record_morning_call(
        context.lately,
        newest,
        context.origin,
        trigger=context.run.job.cause,
        key=context.run.key("call"),
        recheck=context.run.graph == "recheck",
    )
    if current != newest:
        context.let_stand(current)


def record_audit(state: State, runtime: Runtime[CallContext]) -> None:
    context = runtime.context
    calls.record_audit(
        context.athlete,
        context.receipt,
        context.origin,
        trigger=context.run.job.cause,
        key=context.run.key("call"),
    )


def check_workouts(state: State, runtime: Runtime[CallContext]) -> State:
    context = runtime.context
    planned = context.lately.day.workouts
    # Whether they are done matters only to the steps that follow.
    workouts = assess_these(planned, (), context.receipt)
    if any(each.cap for each in workouts):
        return {"branch": "cap"}
    # With no cap, there may still be an original to offer back or a proposal to withdraw.
    is_proposed = context.lately.has.changes_that_day and any(map(changes.pending_item, planned))
    if is_proposed or any(each.differs for each in workouts):
        return {"branch": "restore"}
    return {"branch": "approve"}


def record_caps(state: State, runtime: Runtime[CallContext]) -> None:
    context = runtime.context
    calls.record_caps(context.lately, context.receipt, context.origin, key=context.run.key("cap"))


def adjust(state: State, runtime: Runtime[CallContext]) -> None:
    context = runtime.context
    adapt.adapt_day(
        context.athlete,
        context.receipt,
        context.origin,
        key=context.run.key("adjust"),
        ask_first=context.run.job.payload.get("edited_day") == context.run.day.isoformat(),
    )


def follow_up(state: State, runtime: Runtime[CallContext]) -> None:
    context = runtime.context
    receipt = context.receipt
    shadows.record(context.athlete, receipt, context.origin)
    illness = receipt.snapshot.symptoms.illness
    if illness:
        day = context.run.day
        calls.ask_if_still_ill(
            context.athlete, day, (day - illness.reported_on).days, context.origin
        )
    if context.athlete.morning_message:
        morning_message.send(context.run, context.lately, context.origin)
