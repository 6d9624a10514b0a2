"""Keeping the coming week's workouts at intervals.icu, which passes them on to devices."""

import datetime as dt

from agentlog.content import Origin
from agentlog.kinds import Kind
from agents.planning.workouts import Details
from agents.services.intervals import events, log_entries
from agents.services.intervals.client import Client
from agents.services.intervals.events import Outgoing
from agents.services.intervals.replies import Event
from athletes import switches
from athletes.clients.errors import Failed, ServiceError
from athletes.models import Athlete, Connection
from training import plan
from training.models import RemoteWorkout, Workout
from training.scoring import Scorer

AHEAD = dt.timedelta(6)


def send_workouts(connection: Connection, origin: Origin) -> None:
    athlete, today = connection.athlete, connection.athlete.day_at(origin.now)
    events.forget_other_accounts(connection)
    is_wanted = connection.options.get("send_workouts")
    due = _due(athlete, today) if is_wanted else []
    if switches.holds_back(
        switches.SENDING_WORKOUTS,
        athlete,
        origin,
        Kind.SYNC,
        undone="Your workouts at intervals.icu were not brought up to date, so go by the plan.",
        would=[f"had {Details.of(workout)} there" for workout in due],
    ):
        return
    if is_wanted:
        there = Sending(connection, origin).leave_only(due)
        log_entries.report_push_errors(connection, there, origin)
    elif athlete.remote_workouts.filter(is_ours=True, workout__date__gte=today).exists():
        take_back(connection, origin)
    else:
        log_entries.note_unsent(connection, log_entries.Done(), [], "")


def take_back(connection: Connection, origin: Origin) -> None:
    """Remove what was sent for today and later, unless it has been done."""
    events.forget_other_accounts(connection)
    Sending(connection, origin).leave_only([])


def _due(athlete: Athlete, today: dt.date) -> list[Workout]:
    week = plan.workouts(athlete).filter(date__range=(today, today + AHEAD), skipped=False)
    read = athlete.remote_workouts.filter(is_ours=False, workout__in=week).select_related("workout")
    already_there = [link.workout_id for link in read if events.is_as_read(link.workout, link)]
    return list(week.exclude(kind="rest").exclude(pk__in=already_there))


class Sending:
    def __init__(self, connection: Connection, origin: Origin) -> None:
        self.connection, self.athlete, self.origin = connection, connection.athlete, origin
        self.client, self.today = Client(connection, origin), self.athlete.day_at(origin.now)
        self.done = log_entries.Done()
        # Our events, oldest first, as they were last listed.
        self.there: list[Event] = []

    def leave_only(self, due: list[Workout]) -> list[Event]:
        """Returns our events that are there."""
        failure = ""
        try:
            self._bring_in_step(due)
        except ServiceError as problem:
            failure = str(problem)
            raise
        finally:
            log_entries.record(self.athlete, self.done, self.origin)
            log_entries.note_unsent(self.connection, self.done, [w.pk for w in due], failure)
        return self.there

    def _bring_in_step(self, due: list[Workout]) -> None:
        # A finished workout's event stays as it is: intervals.icu pairs the activity with it.
        todays = list(plan.workouts(self.athlete).filter(date=self.today))
        finished = plan.pairs(self.athlete, todays)
        staying, scorer = {*finished, *(workout.pk for workout in due)}, Scorer(self.athlete)
        self._look()
        self._remove_all_but(staying)
        for workout in due:
            if workout.pk not in finished:
                self._send(events.outgoing(self.athlete, workout, scorer))
        if self.done.sent:
            self._look()
        self._remove_doubles()

    def _look(self) -> None:
        listed = self.client.events(self.today, self.today + AHEAD)
        mark = events.own_mark(self.athlete)
        ours = (event for event in listed if (event.external_id or "").startswith(mark))
        self.there = sorted(ours, key=lambda event: event.id)

    def _copies_of(self, workout_id: int) -> list[int]:
        name = events.external_id(self.athlete, workout_id)
        return [event.id for event in self.there if event.external_id == name]

    def _remove_all_but(self, staying: set[int]) -> None:
        kept = {event_id for pk in staying for event_id in self._copies_of(pk)}
        doomed = {event.id: event for event in self.there if event.id not in kept}
        links = self.athlete.remote_workouts.filter(is_ours=True).exclude(workout__in=staying)
        ahead = links.filter(workout__date__gte=self.today) | links.filter(remote_id__in=doomed)
        gone = list(ahead.select_related("workout").order_by("workout__date"))
        stored = {int(link.remote_id) for link in gone if link.remote_id}
        if gone:
            # Should the reply be lost and the workout come back, it must be sent again.
            ahead.update(digest="")
        self.client.delete_events(stored | doomed.keys())
        self.done.removed = gone
        self.done.strays = len(doomed.keys() - stored)
        self.there = [event for event in self.there if event.id in kept]

    def _send(self, wanted: Outgoing) -> None:
        link, _ = self.athlete.remote_workouts.get_or_create(
            workout=wanted.workout, is_ours=True, account=self.connection.remote_id
        )
        # So the athlete's own edit or deletion there stands until the workout changes here.
        if link.digest == wanted.digest:
            return
        # Until a reply says otherwise, either version may be the one that is there.
        RemoteWorkout.objects.filter(pk=link.pk).update(digest="")
        try:
            event = self._write(link, wanted)
        except Failed as refusal:
            self.done.sent.append(log_entries.Sent(link, wanted, None, str(refusal)))
        else:
            link.remote_id = str(event.id)
            self.done.sent.append(log_entries.Sent(link, wanted, event))

    def _write(self, link: RemoteWorkout, wanted: Outgoing) -> Event:
        """An upsert may match nothing under a personal key, so a known event is written by id."""
        stored = [int(link.remote_id)] if link.remote_id else []
        for event_id in dict.fromkeys(stored + self._copies_of(link.workout_id)):
            if event := self.client.update_event(event_id, wanted.fields):
                return event
        return self.client.create_event(wanted.fields)

    def _remove_doubles(self) -> None:
        links = self.athlete.remote_workouts.filter(is_ours=True, workout__date__gte=self.today)
        ids = dict(links.values_list("workout_id", "remote_id"))
        ids |= {sent.link.workout_id: sent.link.remote_id for sent in self.done.sent}
        doubles = []
        for workout_id, kept in ids.items():
            copies = self._copies_of(workout_id)
            if kept and int(kept) in copies:
                doubles += [event_id for event_id in copies if event_id != int(kept)]
        self.client.delete_events(doubles)
        self.done.strays += len(doubles)
