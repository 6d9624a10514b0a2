import json
import re
import zlib
from contextlib import suppress
from typing import Any
from uuid import UUID

from cryptography.fernet import InvalidToken
from django.apps.registry import Apps
from django.db import migrations, models

from config.encryption import decrypt

LABELS = {
    "ftp": "FTP",
    "lthr": "Threshold heart rate",
    "max_hr": "Maximum heart rate",
    "resting_hr": "Resting heart rate",
    "pace": "Threshold running pace",
}
SOURCES = {"set": "typed", "read from intervals.icu": "intervals", "removed": ""}
CHANGE = re.compile(rf"({'|'.join(LABELS.values())}) ({'|'.join(SOURCES)}): (\S+) .*from (.+)\.")


def give_sports(apps: Apps, schema_editor: object) -> None:
    thresholds = apps.get_model("athletes", "Threshold").objects
    thresholds.filter(measure="ftp").update(sport="cycling")
    thresholds.filter(measure="pace").update(sport="running")


def give_sources(apps: Apps, schema_editor: object) -> None:
    """A source stays blank where the entry that would tell it has been erased."""
    athletes = apps.get_model("athletes", "Athlete").objects
    steps = apps.get_model("training", "ImportStep").objects.filter(table="threshold")
    imported = set(steps.values_list("row", flat=True))
    for athlete in athletes.exclude(thresholds=None).only("chain_id"):
        logged = last_changes(apps, athlete.chain_id)
        for row in athlete.thresholds.all():
            day = f"{row.since.day} {row.since:%B %Y}"
            value, source = logged.get((LABELS[row.measure], day), ("", ""))
            # A pace is written in the units that the athlete had chosen then.
            if source and (row.measure == "pace" or value == f"{row.value:g}"):
                row.source = source
            elif row.pk in imported:
                row.source = "imported"
            row.save(update_fields=["source"])


def last_changes(apps: Apps, chain: UUID) -> dict[tuple[str, str], tuple[str, str]]:
    """The value and the source, by the threshold's label and first day."""
    stored = apps.get_model("agentlog", "EntryContent").objects.filter(
        entry__chain_id=chain, entry__kind__in=("settings", "coach_action")
    )
    contents: dict[int, Any] = {}
    for seq, ciphertext in stored.order_by("entry__seq").values_list("entry__seq", "ciphertext"):
        # An entry that has been damaged proves nothing, and must not stop the upgrade.
        with suppress(InvalidToken):
            contents[seq] = json.loads(zlib.decompress(decrypt(ciphertext)))["content"]
    changes = {}
    for seq, content in contents.items():
        if change := CHANGE.fullmatch(content["summary"]["text"]):
            label, verb, value, day = change.groups()
            source, answer = SOURCES[verb], contents.get(seq + 1, {}).get("outcome", {})
            # The approval of a proposal, or its undoing, is logged just after the change it makes.
            if answer.get("operation") == "set_ftp" and answer["state"] in ("done", "undone"):
                source = "debrief" if answer["state"] == "done" else ""
            changes[label, day] = value, source
    return changes


class Migration(migrations.Migration):
    dependencies = [
        ("athletes", "0005_service_without_choices"),
        ("training", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint("threshold", "one_threshold_per_day"),
        migrations.AddField("threshold", "sport", models.CharField(max_length=40, blank=True)),
        migrations.AddField("threshold", "source", models.CharField(max_length=12, blank=True)),
        migrations.AddField("threshold", "low", models.FloatField(null=True)),
        migrations.AddField("threshold", "high", models.FloatField(null=True)),
        migrations.AddConstraint(
            "threshold",
            models.UniqueConstraint(
                fields=("athlete", "measure", "sport", "since"), name="one_threshold_per_day"
            ),
        ),
        migrations.RunPython(give_sports, migrations.RunPython.noop),
        migrations.RunPython(give_sources, migrations.RunPython.noop),
    ]
