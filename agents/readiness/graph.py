"""The morning call, its re-checks and the evening audit, step by step."""

from collections.abc import Callable
from functools import cached_property

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from agents.changes import changes
from agents.graphs.base import Context, State, branch
from agents.graphs.timing import Steps
from agents.readiness import adapt, calls, morning_message, shadows
from agents.readiness.assessment import assess_these
from agents.readiness.current import current_call
from agents.readiness.inputs.lately import Lately
from agents.readiness.inputs.snapshots import live_inputs
from agents.readiness.rules import receipts
from agents.readiness.rules.receipts import INPUTS, Inputs, Receipt


class CallContext(Context):
    """None of this is stored with the run. The call's entry in the log holds it all."""

    inputs: Inputs
    # What the newest data says, and the call that stands. A re-check may leave an earlier one.
    newest: Receipt
    receipt: Receipt

    @property
    def lately(self) -> Lately:
        return self._lately.caught_up()

    @cached_property
    def _lately(self) -> Lately:
        return Lately(self.athlete, self.run.day)

    def fetch(self) -> None:
        is_audit = self.run.graph == "audit"
        inputs = live_inputs(self.lately, night_is_over=not is_audit, now=self.origin.now)
        # As the log will give them back, so that a replay decides on the very same values.
        self.inputs = INPUTS.validate_python(INPUTS.dump_python(inputs, mode="json"))

    def weigh(self) -> None:
        self.receipt = self.newest = receipts.issue(self.inputs)

    def take_up(self) -> bool:
        self.fetch()
        self.weigh()
        call = current_call(self.athlete, self.run.day)
        return call is not None and call.receipt == self.newest


def morning(*after_the_call: Callable[..., None]) -> StateGraph[State, CallContext]:
    """GO, MODIFY or REST. Other features take their steps before the day's workouts are capped."""
    graph = StateGraph(State, context_schema=CallContext)
    graph.add_node("make_call", Steps(fetch, weigh_signals, record_call))
    graph.add_node(
        "review_plan", Steps(*after_the_call, check_workouts, follow_up_unless_adjusting)
    )
    graph.add_node("adjust", Steps(record_caps, adjust, follow_up))

    graph.add_edge(START, "make_call")
    graph.add_edge("make_call", "review_plan")
    graph.add_conditional_edges(
        "review_plan", branch, {"cap": "adjust", "restore": "adjust", "approve": END}
    )
    graph.add_edge("adjust", END)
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
    runtime.context.fetch()


def weigh_signals(state: State, runtime: Runtime[CallContext]) -> None:
    runtime.context.weigh()


def record_call(state: State, runtime: Runtime[CallContext]) -> None:
    context = runtime.context
    context.receipt = calls.record_morning_call(
        context.lately,
        context.newest,
        context.origin,
        trigger=context.run.job.cause,
        key=context.run.key("call"),
        recheck=context.run.graph == "recheck",
    )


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


def follow_up_unless_adjusting(state: State, runtime: Runtime[CallContext]) -> None:
    if state["branch"] == "approve":
        follow_up(state, runtime)


def follow_up(state: State, runtime: Runtime[CallContext]) -> None:
    """Always last, since the morning's message may go at once, and must tell of any change."""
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
