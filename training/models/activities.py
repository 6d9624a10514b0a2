import datetime as dt
from typing import TypedDict

from django.db import models

from athletes.models import Athlete
from config.encryption import EncryptedBytesField, EncryptedJSONField
from training.dates import clock_at
from training.library.effort import Profile
from training.metrics.packing import unpack
from training.metrics.streams import Streams
from training.models.imports import Import
from training.sports import get_sport


class Struck(TypedDict):
    """An effort that the athlete has struck out, named by the record that they chose."""

    number: int
    seconds: int
    value: float
    # Its first and last instant. None if the samples had been deleted: then all its efforts go.
    stretch: list[float] | None
    # Those efforts, which could not be worked out again.
    efforts: dict[str, float]


class ActivitySummary(models.Model):
    date = models.DateField()
    start = models.DateTimeField(null=True)
    # False where the start was only a time on the athlete's clock.
    start_is_exact = models.BooleanField(default=False)
    # Of the clock where it was done, if a source has said.
    utc_offset_minutes = models.SmallIntegerField(null=True)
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
    # What a spreadsheet says. `Activity.is_race` follows it, and the athlete may overrule that.
    listed_as_race = models.BooleanField(null=True)

    class Meta:
        abstract = True

    def start_on_its_clock(self, otherwise: dt.tzinfo) -> dt.datetime | None:
        offset = self.utc_offset_minutes
        return self.start and self.start.astimezone(
            otherwise if offset is None else clock_at(offset)
        )


class Activity(ActivitySummary):
    """Something the athlete did once, however many devices and lists recorded it."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="activities", db_index=False)
    load = models.FloatField(null=True)
    load_source = models.CharField(max_length=12, null=True)
    load_method = models.TextField(blank=True)
    normalized_power = models.FloatField(null=True)
    efficiency = models.FloatField(null=True)
    decoupling = models.FloatField(null=True)
    # By duration in seconds: watts or graded metres a second, and beats a minute.
    best_efforts = models.JSONField(default=dict)
    best_heart_rates = EncryptedJSONField(null=True)
    # The parts of its recording that do not count, and why: `training.metrics.cleaning`.
    left_out = models.JSONField(default=list)
    scored_with = models.CharField(max_length=200, blank=True)
    # Retention has deleted its streams, so the figures that came from them stand for good.
    streams_erased = models.BooleanField(default=False)
    # What the athlete has set by hand, which outranks every recording.
    edits = models.JSONField(default=dict)
    notes = EncryptedJSONField(null=True)

    # The kind of workout that it turned out to be, if that is known, and its `Profile`.
    stimulus = models.CharField(max_length=20, blank=True)
    effort = EncryptedJSONField(null=True)
    is_race = models.BooleanField(default=False)
    # The athlete's word on which workout it was. Read `training.plan` for the pairing itself.
    workout = models.ForeignKey("Workout", models.SET_NULL, null=True, related_name="+")
    # That word is final, and with no workout it means none.
    is_pinned = models.BooleanField(default=False)
    # They only tapped Done, on this day. A recording that is plainly the workout outranks that.
    marked_done_on = models.DateField(null=True)
    # A `Prescribed`, by which it is scored if no sensor says better.
    prescribed = models.JSONField(null=True)

    class Meta:
        indexes = [models.Index(fields=["athlete", "date"])]

    @property
    def title(self) -> str:
        return self.name or get_sport(self.sport).label

    @property
    def local_start(self) -> dt.datetime | None:
        return self.start_on_its_clock(self.athlete.zone)

    @property
    def profile(self) -> Profile | None:
        return Profile.from_json(self.effort) if self.effort else None

    @property
    def struck(self) -> list[Struck]:
        return list(self.edits.get("struck", ()))

    @property
    def is_whole(self) -> bool:
        return all(part["counted"] for part in self.left_out)


class Recording(ActivitySummary):
    activity = models.ForeignKey(Activity, models.CASCADE, related_name="recordings")
    batch = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="recordings")
    source = models.CharField(max_length=20)
    # The same for the same file or row, so that importing it again finds this recording.
    fingerprint = models.CharField(max_length=64, db_index=True)
    # The count of power and heart-rate samples, power counting double.
    richness = models.PositiveIntegerField(default=0)
    chosen = models.BooleanField(default=False)
    # Tapping Done made it. Any other recording knows better.
    is_placeholder = models.BooleanField(default=False)
    # Done in a game such as Zwift, so its clock is no sign of a journey.
    is_virtual = models.BooleanField(default=False)
    # It was stored before offsets were read. Its day stands, whatever a later recording knows.
    keeps_date = models.BooleanField(default=False)
    # The activity that this may be a recording of, until the athlete says. If that is its own, it
    # was merged on a guess.
    possible_match = models.ForeignKey(Activity, models.SET_NULL, null=True, related_name="+")
    streams = EncryptedBytesField(null=True)
    # As a service names it. Garmin asks to be credited wherever its devices' data is shown.
    device = models.CharField(max_length=60, blank=True, default="")

    class Meta:
        # The first of an activity's recordings is the one that is scored.
        ordering = ["-chosen", "is_placeholder", "-richness", "pk"]

    def samples(self) -> Streams | None:
        return unpack(self.streams) if self.streams else None

    def with_its_match(self) -> list["Recording"]:
        """The two that a guess was made about."""
        others = Recording.objects.filter(activity=self.possible_match).exclude(pk=self.pk)
        return [*others.defer("streams")[:1], self]
