"""Each thing that an athlete can consent to, with every period for which they have."""

from dataclasses import dataclass

from athletes.models import Athlete, Consent, Purpose

# Its name, what it allows, and what happens without it.
WORDS = {
    Purpose.BIOMETRICS: (
        "Wellness data",
        "Store and use your HRV, sleep, check-ins and the like, encrypted on this server.",
        "none is fetched, stored, used or shown to a coach or an app. Calls rest on training load "
        "alone. Your own log and download keep what they hold until you delete it.",
    ),
    Purpose.AUTOMATIC_CHANGES: (
        "Automatic changes",
        "Let Soigneur change workouts without asking, if you also choose that in Settings, or "
        "draw it in an experiment.",
        "each change waits for approval.",
    ),
    Purpose.CALENDAR_WRITES: (
        "Writing to your calendar",
        "Let Soigneur write workouts to your Google Calendar.",
        "a connected calendar is only read, for busy times.",
    ),
    Purpose.LANGUAGE_MODEL: (
        "Language model",
        "Send your training to a language model, if this site has one, for chat and for wording "
        "notes, and to any AI assistant that you give a token. Wellness from a connected Oura, "
        "WHOOP or intervals.icu account is never sent.",
        "nothing is sent, chat and assistants are off, and notes keep Soigneur’s own words.",
    ),
    Purpose.EXPERIMENTS: (
        "Experiments",
        "Let this site draw one of your settings by lot while it compares two ways of coaching: "
        "cautious or bold calls or, if you consent to automatic changes, automatic or asking "
        "first. You are told which, and can change it. Whoever runs the site sees averages of "
        "changes approved, workouts done, thumbs and days ill, for groups of five or more.",
        "you are coached by your own settings, and counted in no results.",
    ),
}


@dataclass(frozen=True)
class Row:
    purpose: Purpose
    name: str
    allows: str
    without: str
    # Newest first.
    periods: list[Consent]

    @property
    def is_given(self) -> bool:
        return any(period.revoked_at is None for period in self.periods)


def panel(athlete: Athlete) -> list[Row]:
    periods = list(athlete.consents.order_by("-pk"))
    return [
        Row(purpose, *WORDS[purpose], [each for each in periods if each.purpose == purpose])
        for purpose in Purpose
    ]
