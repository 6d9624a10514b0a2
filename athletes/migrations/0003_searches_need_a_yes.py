import json
import zlib
from contextlib import suppress

from cryptography.fernet import InvalidToken
from django.apps.registry import Apps
from django.db import migrations, models

from config.encryption import decrypt


def switch_off_unless_chosen(apps: Apps, schema_editor: object) -> None:
    """Searches began switched on, so only the log can tell who switched them on themselves."""
    athletes = apps.get_model("athletes", "Athlete").objects
    contents = apps.get_model("agentlog", "EntryContent").objects
    for pk, chain in list(athletes.filter(routine_searches=True).values_list("pk", "chain_id")):
        changes = contents.filter(entry__chain_id=chain, entry__kind="settings")
        if not any(map(is_a_yes, changes.values_list("ciphertext", flat=True))):
            athletes.filter(pk=pk).update(routine_searches=False)


def is_a_yes(ciphertext: bytes | memoryview) -> bool:
    # An entry that has been damaged proves nothing, and must not stop the upgrade.
    with suppress(InvalidToken):
        facts = json.loads(zlib.decompress(decrypt(ciphertext)))["content"].get("seen", [])
        return ("Searches for routines", "off → on") in [(f["label"], f["value"]) for f in facts]
    return False


class Migration(migrations.Migration):
    dependencies = [
        ("agentlog", "0002_services_coaching_and_operations"),
        ("athletes", "0002_services_coaching_and_operations"),
    ]

    operations = [
        migrations.AlterField(
            model_name="athlete",
            name="routine_searches",
            field=models.BooleanField(default=False, verbose_name="searches for routines"),
        ),
        migrations.RunPython(switch_off_unless_chosen, migrations.RunPython.noop),
    ]
