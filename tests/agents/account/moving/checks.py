from contextlib import contextmanager

from django.apps import apps
from django.core.cache import cache
from django.db import connection, models, transaction
from django.urls import NoReverseMatch, reverse

from agents.operations import agent_actions
from agents.operations.workouts import RescaleWorkout
from athletes.transactions import atomic_for
from tests.agents.account.scenes import ride
from tests.rider import PASSWORD, Rider
from tests.web.access.rules import RULES


@contextmanager
def site(first_id):
    """An empty site, gone again afterwards. No two of its tables have an id in common."""
    with transaction.atomic(), connection.cursor() as cursor:
        for number, model in enumerate(apps.get_models()):
            table, last = model._meta.db_table, first_id + 10_000 * number
            if not isinstance(model._meta.pk, models.AutoField) or model._meta.proxy:
                continue
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
            else:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
        cache.clear()
        yield
        connection.check_constraints()
        transaction.set_rollback(True)


def lived(name, clock):
    """The same days for anybody, so that on two sites their rows get the same ids."""
    rider = Rider(name, clock)
    ride(rider, -1)
    rider.proposal()
    shorter = RescaleWorkout(workout_id=rider.plan("endurance", 90, 3).pk, minutes=60)
    with atomic_for(rider.athlete, rider.origin) as tx:
        agent_actions.propose(tx, shorter, [], until=rider.day(7))
    agent_actions.answer(
        rider.athlete, rider.athlete.agent_actions.get().pk, "approve", rider.origin
    )
    return rider


def rider_of(athlete, clock):
    rider = Rider.__new__(Rider)
    rider.athlete, rider.clock = athlete, clock
    return rider


def every_page_loads(client, athlete):
    """Returns what the pages of its entries, activities and workouts say."""
    athlete.set_password(PASSWORD)
    athlete.save()
    client.force_login(athlete)
    for name in RULES["own"]:
        try:
            path = reverse(name)
        except NoReverseMatch:
            continue
        assert client.get(path).status_code < 500, path
    rows = {
        "entry": athlete.chain.entries.all(),
        "activity": athlete.activities.all(),
        "workout": athlete.workouts.filter(cancelled=False),
    }
    pages = [client.get(reverse(name, args=[row.pk])) for name in rows for row in rows[name]]
    assert {page.status_code for page in pages} == {200}
    return "".join(page.text for page in pages)
