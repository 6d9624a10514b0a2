from collections import Counter

from django.db import models, transaction

MOST_MERGED = 20_000


class Total(models.Model):
    """Part of a count for the whole site. Each process inserts, so none waits for another's row."""

    name = models.CharField(max_length=30)
    label = models.CharField(max_length=30)
    count = models.PositiveBigIntegerField(default=0)

    @classmethod
    def add(cls, name: str, label: str) -> None:
        cls.objects.create(name=name, label=label, count=1)

    @classmethod
    def sums(cls) -> dict[tuple[str, str], int]:
        rows = cls.objects.values_list("name", "label").annotate(models.Sum("count"))
        return {(name, label): count for name, label, count in rows}

    @classmethod
    @transaction.atomic
    def merge(cls) -> None:
        """Into one row for each count."""
        rows = list(cls.objects.select_for_update().order_by("pk")[:MOST_MERGED])
        sums: Counter[tuple[str, str]] = Counter()
        for row in rows:
            sums[row.name, row.label] += row.count
        if len(sums) < len(rows):
            Total.objects.filter(pk__in=[row.pk for row in rows]).delete()
            merged = [Total(name=name, label=label, count=n) for (name, label), n in sums.items()]
            Total.objects.bulk_create(merged)
