import datetime as dt
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.db import models, transaction
from django.db.models.functions import Lower
from django.utils.timezone import now

from agentlog.content import OPERATOR, Origin
from agentlog.models import Chain


class Mode(models.TextChoices):
    PREVIEW = "preview", "Ask me first"
    AUTO = "auto", "Change it, and let me undo"
    RECOMMEND = "recommend", "Only advise"
    SUPERVISED = "supervised", "Ask my coach"


class Experience(models.TextChoices):
    NEW = "new", "Under a year"
    REGULAR = "regular", "1 to 4 years"
    SEASONED = "seasoned", "5 years or more"


class Style(models.TextChoices):
    CAUTIOUS = "cautious", "Cautious"
    BALANCED = "balanced", "Balanced"
    BOLD = "bold", "Bold"


class Units(models.TextChoices):
    METRIC = "metric", "Kilometres and °C"
    IMPERIAL = "imperial", "Miles and °F"


class Sex(models.TextChoices):
    FEMALE = "female", "Female"
    MALE = "male", "Male"


class Athlete(AbstractUser):
    """Every account. `is_staff` marks an operator, who may invite others."""

    chain = models.OneToOneField(Chain, models.PROTECT, related_name="+")
    timezone = models.CharField("time zone", max_length=64, default="UTC")
    units = models.CharField(max_length=10, choices=Units, default=Units.METRIC)
    sex = models.CharField(max_length=10, choices=Sex, blank=True)
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.PREVIEW)
    experience = models.CharField(max_length=10, choices=Experience, default=Experience.REGULAR)
    weekly_hours = models.FloatField(null=True, blank=True)
    weekly_hours_stated_on = models.DateField(null=True, blank=True)
    starting_fitness = models.FloatField(null=True, blank=True)
    form_threshold = models.IntegerField("form cut-off", default=-30)
    style = models.CharField(max_length=10, choices=Style, default=Style.BALANCED)
    # The cut-offs that have been moved from where the style puts them, by their keys.
    tuning = models.JSONField("sensitivity", default=dict, blank=True)
    # Another style, form cut-off and tuning, which run beside these and change nothing.
    shadow = models.JSONField("shadow settings", null=True, blank=True)
    cycle_allowance = models.BooleanField("allowance for the menstrual cycle", default=False)
    veto_hours = models.PositiveSmallIntegerField("hours that a rejection holds", default=48)
    # The weekdays and times of day on which automatic mode asks first.
    ask_first_on = models.JSONField("times to ask first", default=list, blank=True)
    morning_time = models.TimeField("morning call", default=dt.time(6, 30))
    lead_minutes = models.PositiveIntegerField("minutes before an early workout", default=45)
    audit_time = models.TimeField("evening audit", default=dt.time(20, 0))
    recheck_from = models.TimeField("re-checks from", default=dt.time(10, 0))
    recheck_until = models.TimeField("re-checks until", default=dt.time(17, 0))
    train_from = models.TimeField("earliest start", default=dt.time(6, 0))
    train_until = models.TimeField("latest finish", default=dt.time(21, 0))
    by_email = models.BooleanField("messages by email", default=True)
    by_push = models.BooleanField("messages by push", default=True)
    by_slack = models.BooleanField("messages by Slack", default=True)
    by_ntfy = models.BooleanField("messages by ntfy", default=True)
    by_sms = models.BooleanField("messages by SMS", default=True)
    quiet_from = models.TimeField("quiet from", null=True, blank=True, default=dt.time(22, 0))
    quiet_until = models.TimeField("quiet until", null=True, blank=True, default=dt.time(6, 0))
    reminder_time = models.TimeField("check-in reminder", null=True, blank=True)
    review_message = models.BooleanField("weekly review message", default=True)
    morning_message = models.BooleanField("morning message", default=False)
    routine_searches = models.BooleanField("searches for routines", default=False)
    retention_days = models.PositiveIntegerField("days to keep health data", null=True, blank=True)
    onboarded_at = models.DateTimeField(null=True, blank=True)

    # The scheduler's bookkeeping. A tick reads only the athletes whose time has come.
    next_tick_at = models.DateTimeField(null=True, blank=True, db_index=True)
    last_morning = models.DateField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("username"), name="one_account_per_name"),
            models.UniqueConstraint(
                Lower("email"), condition=~models.Q(email=""), name="one_account_per_email"
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and not hasattr(self, "chain"):
            self.chain = Chain.objects.create()
        # Django holds on to a new password until it is saved, but not one that is only rehashed.
        if self._state.adding or getattr(self, "_password", None) is None:
            super().save(*args, **kwargs)
            return
        from athletes import api_tokens

        # Here, so that no command or shell can change a password and leave its tokens working.
        with transaction.atomic():
            super().save(*args, **kwargs)
            api_tokens.revoke_all(self, Origin(OPERATOR, "command", now()))

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def day_at(self, instant: dt.datetime) -> dt.date:
        return instant.astimezone(self.zone).date()

    def instant(self, day: dt.date, time: dt.time) -> dt.datetime:
        """In UTC, where arithmetic is safe. A repeated hour counts the first time round."""
        return dt.datetime.combine(day, time, self.zone).astimezone(dt.UTC)


class Measure(models.TextChoices):
    FTP = "ftp", "FTP"
    LTHR = "lthr", "Threshold heart rate"
    MAX_HR = "max_hr", "Maximum heart rate"
    RESTING_HR = "resting_hr", "Resting heart rate"
    PACE = "pace", "Threshold running pace"
    SWIM_PACE = "swim_pace", "Threshold swimming pace"


class Threshold(models.Model):
    class Source(models.TextChoices):
        TYPED = "typed", "Typed in"
        DEBRIEF = "debrief", "Proposed by a debrief"
        IMPORTED = "imported", "Imported"
        ESTIMATED = "estimated", "Estimated from your training"
        RACE = "race", "From a race result"

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="thresholds")
    measure = models.CharField(max_length=12, choices=Measure)
    # Blank for every sport that has none of its own.
    sport = models.CharField(max_length=40, blank=True)
    since = models.DateField()
    # Watts, beats a minute, seconds a kilometre, or seconds for 100 m of swimming.
    value = models.FloatField()
    # A `Source`, or the key of the service that it was read from. Blank if that is not known.
    source = models.CharField(max_length=12, blank=True)
    # The confidence in an estimate: the range that the true value lies in.
    low = models.FloatField(null=True)
    high = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["athlete", "measure", "sport", "since"], name="one_threshold_per_day"
            )
        ]


class Purpose(models.TextChoices):
    BIOMETRICS = "biometrics", "storing and using wellness data and check-ins"
    AUTOMATIC_CHANGES = "automatic_changes", "changing workouts without asking"
    CALENDAR_WRITES = "calendar_writes", "writing workouts to your calendar"
    LANGUAGE_MODEL = "language_model", "sending your training to a language model"
    EXPERIMENTS = "experiments", "taking part in this site’s experiments"


class Consent(models.Model):
    """One period for which consent was given. Granting it again starts a new row."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="consents")
    purpose = models.CharField(max_length=30, choices=Purpose)
    granted_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["athlete", "purpose"],
                condition=models.Q(revoked_at=None),
                name="one_open_consent",
            )
        ]


class Invitation(models.Model):
    # Only a hash, so that a copy of the database lets nobody in.
    token_hash = models.CharField(max_length=64, unique=True)
    email = models.EmailField(blank=True)
    makes_operator = models.BooleanField(default=False)
    invited_by = models.ForeignKey(Athlete, models.CASCADE, null=True, related_name="invitations")
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)


class KeyCheck(models.Model):
    """A known text under each key that this database's values may be under."""

    ciphertext = models.BinaryField()
