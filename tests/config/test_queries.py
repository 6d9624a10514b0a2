"""A compiled query gives what Django would, for each new set of arguments."""

import datetime as dt

import pytest
from django.db.models import F

from agentlog.models import AgentLogEntry
from agents.models import ChangeItem
from config.queries import compiled, compiled_values
from tests.rider import NOW, Rider
from training.models import Activity, WellnessDay

pytestmark = pytest.mark.both_databases


def contents(row):
    """Its fields, and those of the rows that came with it, but for a one-to-one's way back."""
    if row is None:
        return None
    fields = {name: value for name, value in vars(row).items() if name != "_state"}
    forward = {n: r for n, r in row._state.fields_cache.items() if n != "undoes"}
    return type(row), row._state.adding, fields, {n: contents(r) for n, r in forward.items()}


def test_instances_come_with_their_relations_present_or_missing(rider, django_assert_num_queries):
    def items(athlete_id):
        own = ChangeItem.objects.filter(change__athlete=athlete_id).order_by("pk")
        return own.select_related("workout__rating", "change__undone_by")

    _, change = rider.proposal()
    rider.answer(change, "approve")
    rider.answer(change, "undo")
    with django_assert_num_queries(1):
        found = compiled(items)(rider.athlete.pk)
        assert [item.change.is_undone for item in found] == [True, False]
    assert [*map(contents, found)] == [*map(contents, items(rider.athlete.pk))]


def test_each_call_asks_the_database_with_its_own_arguments(rider, clock):
    def entries(chain_id, kinds, since, day):
        found = AgentLogEntry.objects.filter(chain=chain_id, kind__in=kinds, at__gte=since)
        return (found if day is None else found.filter(about=day)).order_by("seq")

    fast, other, counts = compiled(entries), Rider("bo", clock), set()
    for _ in range(2):
        rider.go_to("08:00", 1)
        rider.proposal()
        for chain_id in (rider.athlete.chain_id, other.athlete.chain_id):
            for kinds in ([], ["readiness"], {"consent", "import", "') OR 1=1 --", "%s"}):
                for since, day in ((NOW, None), (NOW + dt.timedelta(1), None), (NOW, rider.day())):
                    asked = (chain_id, kinds, since, day)
                    assert [*map(contents, fast(*asked))] == [*map(contents, entries(*asked))]
                    counts.add(len(fast(*asked)))
    assert counts >= {0, 1, 2, 3}


def test_values_are_converted_and_keywords_shape_the_query(rider):
    def nights(athlete_id, *, count):
        own = WellnessDay.objects.filter(athlete=athlete_id).order_by("-date")
        return own.values(day=F("date"), said=F("values"), chain=F("athlete__chain"))[:count]

    rider.slept(hrv=41)
    fast = compiled_values(nights)
    for count in (1, 3):
        assert fast(rider.athlete.pk, count=count) == [*nights(rider.athlete.pk, count=count)]
    assert fast(rider.athlete.pk, count=1)[0]["said"] == {"hrv": 41}


def test_a_deferred_field_is_read_when_it_is_asked_for(rider):
    rider.rode([50])
    [ride] = compiled(lambda pk: Activity.objects.filter(athlete=pk).defer("load"))(
        rider.athlete.pk
    )
    assert (ride.get_deferred_fields(), ride.load) == ({"load"}, 50)


@pytest.mark.parametrize(
    "build", [lambda: Activity.objects.only("load"), lambda: Activity.objects.annotate(n=F("load"))]
)
def test_what_it_would_silently_lose_is_refused(db, build):
    with pytest.raises(TypeError, match="cannot use `annotate` or `only`"):
        compiled(build)()


def test_a_per_cent_sign_in_the_sql_itself_survives(rider):
    def remainders(athlete_id):
        return WellnessDay.objects.filter(athlete=athlete_id).order_by("pk").values(n=F("pk") % 7)

    rider.slept(hrv=41)
    assert compiled_values(remainders)(rider.athlete.pk) == [*remainders(rider.athlete.pk)] != []
