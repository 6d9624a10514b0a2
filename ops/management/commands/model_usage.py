import datetime as dt
from argparse import ArgumentParser, Namespace

from django.db.models import Avg, Count, Q, Sum
from django.utils import timezone

from agents.models import ModelCall
from ops.management import base
from ops.management.tables import table

COLUMNS = (
    *("athlete", "provider", "model", "purpose", "calls", "failed"),
    *("prompt_tokens", "completion_tokens", "mean_latency_ms"),
)


class Command(base.Command):
    help = "Show each athlete's use of the language model."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--days", type=int, default=30, choices=range(1, 3661), metavar="N")

    def run(self, options: Namespace) -> None:
        calls = ModelCall.objects.filter(at__gte=timezone.now() - dt.timedelta(options.days))
        groups = ("athlete__username", "provider", "model", "purpose")
        totals = (
            calls.values_list(*groups)
            .order_by(*groups)
            .annotate(
                made=Count("pk"),
                failed=Count("pk", filter=~Q(failure="")),
                sent=Sum("prompt_tokens"),
                received=Sum("completion_tokens"),
                latency=Avg("latency_ms"),
            )
        )
        rows = [dict(zip(COLUMNS, each, strict=True)) for each in totals]
        self.emit(rows, table(rows) if rows else ["The model has not been asked."])
