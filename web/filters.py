"""Template filters and tags, available on every page."""

import datetime as dt
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from agentlog.kinds import Kind
from agentlog.reading import OWNER, Reading, read
from agents.phrases import listed, signed
from agents.planning import previews
from agents.planning.rules.season.notes import about_gap
from agents.planning.rules.season.result import Reach
from agents.services.catalogue import INTEGRATIONS
from athletes import coaches, units
from athletes.models import Athlete
from training.dates import minutes_ahead, offset_name
from training.events.fuel import Fuel, fuel_for
from training.metrics.races import clock
from training.metrics.workouts import Prescription, length
from training.models import ActivitySummary, Goal, Season, Workout
from training.phases import PHASE_NAMES
from training.sports import SWIMMING, get_sport
from web.pages.answers.cards import Card, time_off_proposals
from web.pages.frame import frame_of
from web.pages.log.tags import tags_of
from web.workout_pictures import picture_of

register = template.Library()
register.filter("signed", signed)
register.filter("workout_length", length)
register.filter("clock", clock)
register.filter("distance", units.distance)
register.filter("height", units.height)
register.filter("listed", listed)
register.filter("phase_name", lambda key: PHASE_NAMES[key])
register.filter("picture", picture_of)
register.filter("coach_named", coaches.named_in)
register.filter("supervisors", coaches.supervisors)
register.filter("time_off_proposals", time_off_proposals)
register.filter("roster", coaches.roster_of)

NEWCOMER_FOR = dt.timedelta(7)
SOURCE_NAMES = {
    "csv": "spreadsheet",
    "check_in": "check-in",
    "api": "app or script",
    "heart_rate": "heart rate",
    "rpe": "effort",
    "manual": "entry by hand",
    "fit": "FIT file",
    "tcx": "TCX file",
    "gpx": "GPX file",
    "apple_health": "Apple Health export",
    "elite_hrv": "Elite HRV export",
    "fitbit": "Fitbit export",
    "garmin": "Garmin export",
    "google_fit": "Google Fit export",
    "google_health": "Google Health export",
    "hrv4training": "HRV4Training export",
    "intervals": "intervals.icu export",
    "oura": "Oura export",
    "polar": "Polar export",
    "strava": "Strava export",
    "trainingpeaks": "TrainingPeaks export",
    "whoop": "WHOOP export",
    **{each.source: each.source_name for each in INTEGRATIONS.values()},
}
SURFACE_NAMES = {
    "chat": "in chat",
    "api": "through the API",
    "assistant": "through an assistant",
    "email": "from an email link",
    "push": "from a notification",
    "slack": "from a link in Slack",
    "sms": "from a link in a text message",
    "ntfy": "from a notification in ntfy",
    "calendar": "in your calendar",
}


@register.simple_tag
@lru_cache(maxsize=512)
def include_cached(name: str, **context: str) -> SafeString:
    """For a part that is the same for everybody. It sees only what it is given."""
    return render_to_string(name, context)


@register.filter
def duration(seconds: int) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes:02}" if hours else f"{minutes} min"


@register.filter
def start_time(activity: ActivitySummary) -> str:
    """On the clock where it was done, which is named unless it is the account's."""
    zone, offset = timezone.get_current_timezone(), activity.utc_offset_minutes
    if not (start := activity.start_on_its_clock(zone)):
        return ""
    if offset is None or offset == minutes_ahead(start, zone):
        return f"{start:%H:%M}"
    return f"{start:%H:%M} ({offset_name(offset)})"


@register.filter
def in_hours(minutes: float) -> str:
    return duration(round(minutes * 60))


@register.filter
def hours_and_minutes(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"


@register.filter
def signed_clock(seconds: int) -> str:
    return f"{'−' if seconds < 0 else '+'}{clock(abs(seconds)).removeprefix('0:')}"


@register.filter
def leg_distance(km: float, system: str) -> str:
    return units.distance(1000 * km, system).replace(".0 ", " ")


@register.filter
def planned_distance(workout: Prescription, system: str) -> str:
    is_swum = workout.sport == SWIMMING
    return f"{workout.metres:,} m" if is_swum else leg_distance(workout.metres / 1000, system)


@register.filter
def sport_label(key: str) -> str:
    return get_sport(key).label


@register.filter
def reach(season: Season | None) -> list[Reach]:
    return previews.reach_of(season, timezone.localdate()) if season else []


@register.filter
def not_repeating(notes: list[str] | None, reach: list[Reach]) -> list[str]:
    """A command has only the notes, so one of them retells each gap and its remedies."""
    told = {about_gap(each) for each in reach if not each.is_within}
    return [note for note in notes or () if note not in told]


@register.filter
def raced_goal(workout: Workout) -> Goal | None:
    """The goal whose race-day page covers this row."""
    if workout.kind != "race":
        return None
    goals = Goal.objects.filter(athlete=workout.athlete_id, date=workout.date)
    return goals.exclude(event="").order_by("priority", "pk").first()


@register.filter
def fuel_to_practise(workout: Workout) -> Fuel | None:
    is_long = workout.kind == "long" and not get_sport(workout.sport).under_water
    return fuel if is_long and (fuel := fuel_for(workout.minutes)).total else None


@register.filter
def is_newcomer(athlete: Athlete) -> bool:
    return athlete.onboarded_at is None or timezone.now() - athlete.onboarded_at < NEWCOMER_FOR


@register.filter
def source_name(source: str) -> str:
    return SOURCE_NAMES.get(source, source)


@register.filter
def credited(athlete: Athlete) -> str:
    return frame_of(athlete).credited


@register.filter
def coachs_edit(workout: Workout) -> Reading | None:
    """The entry of a coach who was the last to set this workout."""
    if not workout.entry or workout.entry.kind != Kind.PLAN_EDIT:
        return None
    entry = read(workout.entry, OWNER)
    return entry if entry.surface == "coach_site" else None


@register.filter
def tags(entry: Reading, card: Card | None = None) -> SafeString:
    return tags_of(entry, card, coaches.named_in(entry))


@register.filter
def surface_name(surface: str) -> str:
    return SURFACE_NAMES.get(surface, "on the web")
