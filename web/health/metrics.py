"""Prometheus metrics. All are read from the database, so any process gives the same answer."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence

from django.db.models import Count
from django.utils import timezone
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from agents.jobs import health
from agents.models import Total
from agents.readiness.current import CALL_KINDS
from athletes import incidents
from athletes.clients import quotas
from athletes.models import Athlete, Breaker, Incident

# Among fewer, a count of verdicts would come close to naming who got which.
SMALLEST_GROUP = 5
VERDICTS = ("GO", "MODIFY", "REST")


class FromDatabase(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from _counters()
        yield from _gauges(timezone.now())


def _counters() -> Iterator[Metric]:
    totals = Total.sums()

    def counter(name: str, about: str, labels: list[str], rows: Iterable[Sequence[str]]) -> Metric:
        family = CounterMetricFamily(f"soigneur_{name}", about, labels=labels)
        for row in rows:
            family.add_metric(row, totals.get((name, ":".join(row)), 0))
        return family

    coached = Athlete.objects.filter(is_active=True, onboarded_at__isnull=False)
    if coached[:SMALLEST_GROUP].count() == SMALLEST_GROUP:
        calls = [(kind.value, verdict) for kind in CALL_KINDS for verdict in VERDICTS]
        yield counter("calls", "Calls that were made.", ["kind", "verdict"], calls)
        answers = [["approve"], ["reject"], ["undo"]]
        yield counter("answers", "Answers to Soigneur's changes.", ["answer"], answers)
    outcomes = [["ok"], ["failed"]]
    yield counter("calendar_syncs", "Attempts to sync a calendar.", ["outcome"], outcomes)


def _gauges(now: dt.datetime) -> Iterator[Metric]:
    queues = health.queues(now)
    lags = {each.lane: each.lag.total_seconds() for each in queues}
    yield _gauge("job_lag_seconds", "The longest that a due job has waited.", "lane", lags)
    waiting: dict[str, float] = {each.lane: each.waiting for each in queues}
    yield _gauge("jobs_waiting", "Due jobs that no worker has.", "lane", waiting)

    ticked = health.last_tick()
    name, about = "soigneur_last_tick_timestamp_seconds", "When the scheduler last finished a tick."
    yield GaugeMetricFamily(name, about, value=ticked.timestamp() if ticked else 0)

    used = {each.name: each.used for each in quotas.fresh(now)}
    yield _gauge("quota_used_ratio", "The fullest that a limit has lately been.", "quota", used)
    breakers = {each.name: float(each.open_until is not None) for each in Breaker.objects.all()}
    yield _gauge("breaker_open", "1 from opening until the service answers.", "breaker", breakers)
    ongoing = dict(incidents.ongoing().values_list("kind").annotate(Count("pk")))
    by_kind = {kind: ongoing.get(kind, 0) for kind in Incident.Kind.values}
    yield _gauge("incidents_open", "Incidents that have not ended.", "kind", by_kind)


def _gauge(name: str, about: str, label: str, values: dict[str, float]) -> Metric:
    family = GaugeMetricFamily(f"soigneur_{name}", about, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
