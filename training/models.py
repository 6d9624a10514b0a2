from dataclasses import asdict

from django.db import models

from athletes.models import Athlete
from config.encryption import EncryptedBytesField, EncryptedJSONField
from training.metrics.packing import unpack
from training.metrics.streams import Streams
from training.metrics.workouts import Prescription

# What a file says when it does not know the sport.
VAGUE_SPORTS = ("other", "multisport")


class Import(models.Model):
    """One upload or one run of import_files."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="imports")
    # The files or folders that were handed in.
    names = models.JSONField(default=list)
    started_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)
    interrupted = models.BooleanField(default=False)
    undone_at = models.DateTimeField(null=True)
    progress = models.FloatField(default=0)
    # Where a resumed job goes on: after this many files, an archive's members included, and
    # this many rows of the next.
    position = models.PositiveIntegerField(default=0)
    offset = models.PositiveIntegerField(default=0)


class ImportedFile(models.Model):
    batch = models.ForeignKey(Import, models.CASCADE, related_name="files")
    position = models.PositiveIntegerField()
    # Encrypted because a warning may quote a wellness value.
    report = EncryptedJSONField()


class ImportStep(models.Model):
    """One row's values before and after an import wrote to it, so that it can be undone."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="steps")
    table = models.CharField(max_length=20)
    row = models.BigIntegerField(db_index=True)
    values = EncryptedJSONField()


class ActivitySummary(models.Model):
    date = models.DateField()
    start = models.DateTimeField(null=True)
    # False where the start was only a time on the athlete's clock.
    start_is_exact = models.BooleanField(default=False)
    sport = models.CharField(max_length=40)
    name = models.CharField(max_length=200, blank=True)
    moving_s = models.PositiveIntegerField(null=True)
    elapsed_s = models.PositiveIntegerField(null=True)
    distance_m = models.FloatField(null=True)
    reported_load = models.FloatField(null=True)
    rpe = models.FloatField(null=True)
    average_power = models.FloatField(null=True)
    reported_normalized_power = models.FloatField(null=True)
    average_hr = models.FloatField(null=True)

    class Meta:
        abstract = True


class Activity(ActivitySummary):
    """Something the athlete did once, however many devices and lists recorded it."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="activities", db_index=False)
    load = models.FloatField(null=True)
    load_source = models.CharField(max_length=12, null=True)
    load_method = models.TextField(blank=True)
    normalized_power = models.FloatField(null=True)
    efficiency = models.FloatField(null=True)
    decoupling = models.FloatField(null=True)
    best_efforts = models.JSONField(default=dict)
    scored_with = models.CharField(max_length=200, blank=True)
    # What the athlete has set by hand, which outranks every recording.
    edits = models.JSONField(default=dict)
    notes = EncryptedJSONField(null=True)

    class Meta:
        indexes = [models.Index(fields=["athlete", "date"])]

    @property
    def title(self) -> str:
        return self.name or self.sport.replace("_", " ").capitalize()


class Recording(ActivitySummary):
    activity = models.ForeignKey(Activity, models.CASCADE, related_name="recordings")
    batch = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="recordings")
    source = models.CharField(max_length=20)
    # The same for the same file or row, so that importing it again finds this recording.
    fingerprint = models.CharField(max_length=64, db_index=True)
    # The count of power and heart-rate samples, power counting double.
    richness = models.PositiveIntegerField(default=0)
    chosen = models.BooleanField(default=False)
    streams = EncryptedBytesField(null=True)

    class Meta:
        # The first of an activity's recordings is the one that is scored.
        ordering = ["-chosen", "-richness", "pk"]

    def samples(self) -> Streams | None:
        return unpack(self.streams) if self.streams else None


class WellnessDay(models.Model):
    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="wellness", db_index=False)
    date = models.DateField()
    source = models.CharField(max_length=20)
    values = EncryptedJSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["athlete", "date", "source"], name="one_document_per_day_and_source"
            )
        ]


class Workout(models.Model):
    """A planned workout. Its id is permanent: it is cancelled, never deleted."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="workouts", db_index=False)
    date = models.DateField()
    time = models.TimeField(null=True)
    kind = models.CharField(max_length=20)
    minutes = models.PositiveIntegerField()
    name = models.CharField(max_length=200, blank=True)
    # As a person last set it. Caps apply to this, so that they never compound.
    planned = models.JSONField()
    protected = models.BooleanField(default=False)
    # The row that it came from, by which that row is known again whatever was done to it since.
    imported_row = models.CharField(max_length=64, blank=True, db_index=True)
    cancelled = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        indexes = [models.Index(fields=["athlete", "date"])]

    @property
    def current(self) -> Prescription:
        return Prescription(self.kind, self.minutes, self.name)

    @property
    def original(self) -> Prescription:
        return Prescription(**self.planned)

    @property
    def advice_only(self) -> bool:
        return self.protected or self.kind == "race"

    def prescribe(self, prescription: Prescription) -> None:
        self.kind, self.minutes = prescription.kind, prescription.minutes
        self.name = prescription.name

    def plan(self, prescription: Prescription) -> None:
        self.prescribe(prescription)
        self.planned = asdict(prescription)


class Goal(models.Model):
    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="goals")
    name = models.CharField(max_length=200)
    date = models.DateField()
    target_fitness = models.FloatField(null=True)


class PriorityWeek(models.Model):
    """A week in which the athlete would rather shorten a workout than swap it."""

    athlete = models.ForeignKey(
        Athlete, models.CASCADE, related_name="priority_weeks", db_index=False
    )
    monday = models.DateField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["athlete", "monday"], name="one_mark_per_week")
        ]
