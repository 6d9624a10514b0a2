"""The plan as iCalendar. Other people's servers read it, so it holds nothing about health."""

import datetime as dt

from django.conf import settings
from django.urls import reverse
from icalendar import Calendar, Event, Timezone

from athletes.models import Athlete
from training import plan
from training.dates import DAY
from training.library import swims
from training.models import Workout

HISTORY = dt.timedelta(56)
REFRESH = dt.timedelta(hours=1)


def address_of(athlete: Athlete) -> str | None:
    secret = plan.settings_of(athlete).feed_secret
    return settings.SOIGNEUR_URL + reverse("feed", args=[secret, athlete.pk]) if secret else None


def calendar_of(athlete: Athlete, today: dt.date) -> bytes:
    first = today - HISTORY
    planned = plan.workouts(athlete).filter(date__gte=first).exclude(kind="rest")
    workouts = list(planned.select_related("entry"))

    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Soigneur//Training plan//EN")
    calendar.add("x-wr-calname", "Training plan")
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    for workout in workouts:
        calendar.add_component(_event(athlete, workout))
    last = workouts[-1].date if workouts else today
    calendar.add_missing_timezones(first_date=first - DAY, last_date=last + 2 * DAY)
    # A calendar with nothing in it is not valid, and a time zone shows as nothing.
    if not workouts:
        calendar.add_component(Timezone.from_tzinfo(athlete.zone, first_date=first, last_date=last))
    return bytes(calendar.to_ical())


def _event(athlete: Athlete, workout: Workout) -> Event:
    event = Event()
    changed_at = workout.entry.at if workout.entry else athlete.date_joined
    event.add("uid", plan.feed_uid(athlete, workout.pk))
    event.add("sequence", workout.revision)
    event.add("dtstamp", changed_at)
    event.add("last-modified", changed_at)
    event.add("summary", workout.title)
    if session := workout.current.session:
        event.add("description", swims.description(session))
    event.add("url", settings.SOIGNEUR_URL + reverse("workout", args=[workout.pk]))

    if workout.time is None:
        event.add("dtstart", workout.date)
        event.add("dtend", workout.date + DAY)
        # An hour's ride at no set time must not show the whole day as busy.
        event.add("transp", "TRANSPARENT")
    else:
        event.add("dtstart", athlete.instant(workout.date, workout.time).astimezone(athlete.zone))
        # Unlike an end time, a duration stays right when the clocks change.
        event.add("duration", dt.timedelta(minutes=workout.minutes))
    return event
