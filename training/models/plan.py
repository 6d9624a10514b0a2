import datetime as dt

from django.db import models

from agentlog.models import AgentLogEntry
from athletes.models import Athlete
from config.encryption import EncryptedJSONField
from training.dates import monday_of
from training.events import EVENTS
from training.library.files import SPACES_AND_CONTROLS
from training.library.steps import from_json, to_json
from training.metrics.workouts import Prescription
from training.sports import CYCLING, ENDURANCE, get_sport


class Workout(models.Model):
    """A planned workout. Its id is permanent: it is cancelled, never deleted."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="workouts", db_index=False)
    date = models.DateField()
    time = models.TimeField(null=True)
    kind = models.CharField(max_length=20)
    minutes = models.PositiveIntegerField()
    name = models.CharField(max_length=200, blank=True)
    sport = models.CharField(max_length=30, blank=True)
    template = models.CharField(max_length=60, blank=True)
    # As the planner or a person last set it. Caps apply to this, so that they never compound.
    planned = models.JSONField()
    # Of the workout as it stands, and as planned. Blank if it has none.
    steps = models.TextField(blank=True)
    planned_steps = models.TextField(blank=True)
    # See `Prescription.written`.
    written = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    metres_a_minute = models.FloatField(default=0)
    protected = models.BooleanField(default=False)
    # The row that it came from, by which that row is known again whatever was done to it since.
    imported_row = models.CharField(max_length=64, blank=True, db_index=True)
    # A rebuild replaces these, and plans around all the others.
    by_planner = models.BooleanField(default=False)
    cancelled = models.BooleanField(default=False)
    skipped = models.BooleanField(default=False)
    # The ids of activities that the athlete said were not this workout.
    not_done_by = models.JSONField(default=list)
    # The entry that accounts for the workout as it now stands.
    entry = models.ForeignKey(AgentLogEntry, models.PROTECT, null=True, related_name="+")
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        indexes = [models.Index(fields=["athlete", "date"])]

    @property
    def current(self) -> Prescription:
        said = (self.kind, self.minutes, self.name, self.sport, self.template)
        own = (self.written, self.notes, self.metres_a_minute)
        return Prescription(*said, from_json(self.steps), *own)

    @property
    def original(self) -> Prescription:
        return Prescription(**self.planned, stored=from_json(self.planned_steps))

    @property
    def as_done(self) -> Prescription:
        """What someone who did it did. Eased to rest, there is only the original to have done."""
        return self.current if self.minutes else self.original

    @property
    def sport_noun(self) -> str:
        """Blank for a ride, which goes without saying, and where `current` names the sport."""
        is_unsaid = self.sport in ENDURANCE and self.sport != CYCLING
        return get_sport(self.sport).noun if is_unsaid else ""

    @property
    def noun(self) -> str:
        """What tells it from the day's other workouts: "swim", "ride", "strength session"."""
        sport = get_sport(self.as_done.implied_sport)
        if sport.noun != "session":
            return sport.noun
        return f"{sport.label.lower()} session" if sport.key else "workout"

    @property
    def title(self) -> str:
        """One line, for a calendar."""
        is_unsaid = self.minutes and not self.current.named_sport
        name = self.name or (self.sport_noun.capitalize() if is_unsaid else "")
        title = f"{self.current}: {name}" if name else str(self.current)
        return SPACES_AND_CONTROLS.sub(" ", title).strip()

    @property
    def advice_only(self) -> bool:
        return self.protected or self.kind == "race"

    @property
    def is_a_goal(self) -> bool:
        """Soigneur placed it for one, and it goes wherever that does."""
        return self.by_planner and self.advice_only and self.kind in ("race", "test")

    def prescribe(self, prescription: Prescription) -> None:
        self.steps = self._steps_for(prescription)
        self.kind, self.minutes = prescription.kind, prescription.minutes
        self.name, self.sport = prescription.name, prescription.sport
        self.template, self.written = prescription.template, prescription.written
        self.notes, self.metres_a_minute = prescription.notes, prescription.metres_a_minute

    def plan(self, prescription: Prescription) -> None:
        self.prescribe(prescription)
        self.planned, self.planned_steps = prescription.as_json(), self.steps

    def _steps_for(self, prescription: Prescription) -> str:
        """Moving a workout, or undoing a change to it, keeps the steps that it had."""
        had = (self.original, self.current) if self.planned else ()
        return to_json(next((each for each in had if each == prescription), prescription).session)


class Goal(models.Model):
    class Priority(models.TextChoices):
        A = "A", "A: the season is built for it"
        B = "B", "B: a few easy days before it"
        C = "C", "C: train through it"

    class Kind(models.TextChoices):
        RACE = "race", "A race or event"
        FTP = "ftp", "An FTP to reach"
        TIME = "time", "A time to beat"

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="goals")
    name = models.CharField(max_length=200)
    date = models.DateField()
    priority = models.CharField(max_length=1, choices=Priority, default=Priority.A)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.RACE)
    # A key of `training.events.EVENTS`. Without one, the season is a general one.
    event = models.CharField(max_length=40, blank=True)
    # Blank means the athlete's main sport.
    sport = models.CharField(max_length=20, blank=True)
    # How long a race should take, or the time to beat.
    minutes = models.FloatField(null=True)
    distance_km = models.FloatField(null=True)
    climbing_m = models.PositiveIntegerField(null=True)
    best_minutes = models.FloatField(null=True)
    target_ftp = models.FloatField(null=True)
    target_fitness = models.FloatField(null=True)

    @property
    def event_label(self) -> str:
        return EVENTS[self.event].label if self.event in EVENTS else ""


class PlanSettings(models.Model):
    """The time that an athlete has, and what they like to do with it."""

    class Model(models.TextChoices):
        PYRAMIDAL = "pyramidal", "Pyramidal"
        POLARISED = "polarised", "Polarised"
        BLOCK = "block", "Block"

    athlete = models.OneToOneField(Athlete, models.CASCADE, related_name="plan_settings")
    # Seven of each, Monday first, or none until the athlete has said. A time is "HH:MM" or null.
    weekly_minutes = models.JSONField(default=list)
    weekly_times = models.JSONField(default=list)
    # The part of each day's minutes that is free later on, for a second session, and from when.
    evening_minutes = models.JSONField(default=list)
    evening_times = models.JSONField(default=list)
    # Monday is 0. With none, any day will do.
    pool_days = models.JSONField(default=list)
    # What the athlete said of their last month, by sport: {weekly_minutes, sessions, longest}.
    recent_training = models.JSONField(default=dict)
    recent_training_on = models.DateField(null=True)
    # For the time that a ride's climbs take. It is health data.
    weight_kg = EncryptedJSONField(null=True)
    model = models.CharField(max_length=12, choices=Model, default=Model.PYRAMIDAL)
    # See training.preferences.
    sports = models.JSONField(default=list)
    equipment = models.JSONField(default=list)
    recovery = models.JSONField(default=list)
    disliked = models.JSONField(default=list)
    # Whether the planner and Train Now may choose from the athlete's own library.
    uses_own_workouts = models.BooleanField(default=False)
    # Where recovery and mobility are done, and what a routine must allow for.
    routine_place = models.CharField(max_length=12, default="home")
    access_needs = EncryptedJSONField(null=True)
    # The secret in the calendar feed's address. None while there is no feed.
    feed_secret = EncryptedJSONField(null=True)


class Commitment(models.Model):
    """A session that happens every week, whatever the plan: a club ride, or a commute."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="commitments")
    name = models.CharField(max_length=200)
    # Monday is 0.
    weekday = models.PositiveSmallIntegerField()
    time = models.TimeField(null=True)
    sport = models.CharField(max_length=20)
    minutes = models.PositiveIntegerField()
    # Whether the athlete says that it is hard. If they have not said, their training shows it.
    is_hard = models.BooleanField(null=True)


class TimeOff(models.Model):
    """Days with other hours than usual: a holiday, a busy day or a free one."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="time_off")
    name = models.CharField(max_length=200, blank=True)
    first = models.DateField()
    last = models.DateField()
    minutes = models.PositiveIntegerField(default=0)


class Restriction(models.Model):
    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="restrictions")
    sport = models.CharField(max_length=20)
    first = models.DateField()
    last = models.DateField()


class Season(models.Model):
    """What the planner meant. It exists only while Soigneur is writing the athlete's plan."""

    athlete = models.OneToOneField(Athlete, models.CASCADE, related_name="season")
    built_on = models.DateField()
    last_day = models.DateField()
    # Set if nothing was known of the athlete's fitness. Their curve then starts from it too.
    assumed_fitness = models.FloatField(null=True)
    assumed_on = models.DateField(null=True)
    # The first day of a silence during which the plan is not moving on.
    waiting_since = models.DateField(null=True)
    # Of the settings and goals that it was built from.
    digest = models.CharField(max_length=64)
    # See agents.planning.rules.season.build.LIMITS_VERSION.
    limits_version = models.PositiveSmallIntegerField(default=1)
    # By ISO date: {phase, fitness, form, fixed}, as projected for the start of that day.
    days = models.JSONField(default=dict)
    # By ISO Monday: {phase, type}.
    weeks = models.JSONField(default=dict)
    notes = models.JSONField(default=list)
    # The fields of each `Reach`. See agents.planning.rules.season.result.
    reach = models.JSONField(default=list)

    def week_type(self, day: dt.date) -> str:
        return str(self.weeks.get(monday_of(day).isoformat(), {}).get("type", ""))

    def phase_on(self, day: dt.date) -> str | None:
        phase: str | None = self.days.get(day.isoformat(), {}).get("phase")
        return phase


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


class BusyTime(models.Model):
    """A stretch of the coming days that the athlete's calendar gives to something else."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="busy_times")
    # The key of the service that gave it, and which of its calendars if it tells them apart.
    service = models.CharField(max_length=12)
    calendar = models.PositiveIntegerField(default=0)
    start = models.DateTimeField()
    end = models.DateTimeField()
