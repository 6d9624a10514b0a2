from django.db import models

from athletes.models import ApiToken, Athlete
from config.encryption import EncryptedJSONField


class Import(models.Model):
    """One upload, one run of import_files, or one laying of a template."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="imports")
    # The files or folders that were handed in.
    names = models.JSONField(default=list)
    # Set if it came through the API.
    token = models.ForeignKey(ApiToken, models.SET_NULL, null=True, related_name="+")
    # Set if it is a template's weeks that were laid, and not a file.
    template = models.ForeignKey("PlanTemplate", models.SET_NULL, null=True, related_name="laid")
    # See `PlanOptions`, whose zone is the athlete's.
    plan_options = models.JSONField(default=dict)
    started_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)
    interrupted = models.BooleanField(default=False)
    # Set once its undoing has begun: how many steps and recordings it had then.
    rows_to_undo = models.PositiveIntegerField(null=True)
    undone_at = models.DateTimeField(null=True)
    progress = models.FloatField(default=0)
    # Where a resumed job goes on: after this many files, an archive's members included, and
    # this many rows of the next.
    position = models.PositiveIntegerField(default=0)
    offset = models.PositiveIntegerField(default=0)

    @property
    def is_being_undone(self) -> bool:
        return self.rows_to_undo is not None and not self.undone_at


class ImportedFile(models.Model):
    batch = models.ForeignKey(Import, models.CASCADE, related_name="files")
    position = models.PositiveIntegerField()
    # Encrypted because a warning may quote a wellness value.
    report = EncryptedJSONField()


class ImportStep(models.Model):
    """One row's values before and after an import brought them, so that it can be undone."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="steps")
    table = models.CharField(max_length=20)
    row = models.BigIntegerField(db_index=True)
    values = EncryptedJSONField()
