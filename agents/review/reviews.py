"""A week's review from the present data. The page shows it, and Sunday's entry keeps it."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass

from agentlog.content import Sentence, public, quoting
from agentlog.reading import Audience
from agents.readiness.inputs.policies import policy_of
from agents.readiness.inputs.records import Records
from agents.readiness.inputs.snapshots import Snapshots
from agents.readiness.rules.signals import workload
from agents.review.inputs import weeks
from agents.review.inputs.changes import Changed, changes_in, net_edits
from agents.review.rules import recovery, wording
from agents.review.rules.recovery import Average
from agents.review.rules.week import Fitness, Week
from athletes.models import Athlete
from training.dates import DAY, WEEK, span
from training.metrics.symptoms import CHECK_IN
from training.wellness import Diary

# The tag of whatever is worked out from recordings.
ACTIVITIES = "activities"
ENOUGH_SENTENCES = 6


@dataclass(frozen=True)
class Review:
    week: Week
    # None once that week too is over.
    ahead: Week | None
    fitness: Fitness | None
    changes: list[Changed]
    averages: list[Average]
    may_read_wellness: bool
    # Each day of illness, with the source that said so.
    ill_on: dict[dt.date, str]
    is_still_ill: bool

    @property
    def headline(self) -> str:
        return wording.headline(self.week)

    @property
    def sentences(self) -> list[Sentence]:
        week, ill = self.week, wording.illness(list(self.ill_on), self.is_still_ill)
        measured = _unique(each.source for each in self.averages)
        said = [
            Sentence(ill, True, _unique(self.ill_on.values())),
            quoting(ACTIVITIES, wording.training(week)),
            quoting(ACTIVITIES, wording.departures(week, was_ill=bool(ill))),
            self._about_changes(),
            # What an illness has cost is no help to someone who is getting over it.
            quoting(ACTIVITIES, "" if ill else wording.fitness(week, self.fitness)),
            Sentence(wording.recovery(self.averages), True, measured),
        ]
        said = [each for each in said if each.text]
        if self.ahead and not week.is_in_progress:
            has_room = len(said) + 2 <= ENOUGH_SENTENCES and not self.is_still_ill
            purpose = self.ahead.purpose if has_room and self.ahead.expected else ""
            said.append(public(f"{wording.ahead(self.ahead)} {purpose}".strip()))
        return said

    def _about_changes(self) -> Sentence:
        """It gives the gist of their reasons, so it is as private as they are."""
        edits = net_edits(self.changes)
        changed = {edit.workout_id for edit in edits}
        behind = [c for c in self.changes if any(e.workout_id in changed for e in c.edits)]
        rebuilds = [(each.day, each.cause) for each in self.changes if not each.edits]
        text = wording.changes(edits, [each.cause for each in behind], rebuilds)
        return drawing_on([reason for each in behind for reason in each.reasons], text)


def review_of(athlete: Athlete, monday: dt.date, today: dt.date) -> Review:
    """Of a week that has begun."""
    sunday = monday + 6 * DAY
    last, policy = min(today, sunday), policy_of(athlete)
    snapshots = Snapshots(Records(athlete, monday, last))
    snapshot, diary = snapshots.on(last), snapshots.diary
    week = weeks.week_of(athlete, monday, today, snapshots.comebacks)
    is_recent = today <= sunday + WEEK
    state = snapshot.fitness_state
    is_a_guess = state is None or workload.is_unsettled(state, policy)
    ill_on = _ill_on(diary, monday, last)
    return Review(
        week,
        weeks.week_of(athlete, monday + WEEK, today, snapshots.comebacks) if is_recent else None,
        None if is_a_guess else weeks.fitness_in(athlete, week),
        changes_in(athlete, monday, sunday, Audience(biometrics=diary.is_allowed)),
        recovery.averages(snapshot, monday, policy),
        diary.is_allowed,
        ill_on,
        is_still_ill=last in ill_on and is_recent and _is_ill(athlete, today),
    )


def drawing_on(reasons: Iterable[Sentence], text: str) -> Sentence:
    reasons = list(reasons)
    sources = _unique(source for each in reasons for source in each.sources)
    return Sentence(text, any(each.biometric for each in reasons), sources)


def _ill_on(diary: Diary, first: dt.date, last: dt.date) -> dict[dt.date, str]:
    found: dict[dt.date, str] = {}
    for day in span(first, last):
        if illness := diary.symptoms_on(day).illness:
            # A spreadsheet's "yes" lingers out of caution, but says nothing of those days.
            until = day if illness.source == CHECK_IN else illness.reported_on
            found |= dict.fromkeys(span(max(illness.since, first), until), illness.source)
    return found


def _is_ill(athlete: Athlete, day: dt.date) -> bool:
    return Diary(athlete, day, day).symptoms_on(day).illness is not None


def _unique(sources: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(sources)))
