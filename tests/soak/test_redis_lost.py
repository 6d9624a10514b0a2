import psycopg
import redis
from celery import Celery

from tests.e2e.site import Site
from tests.programs import Redis, find_program, wait_for


def test_a_busy_worker_outlives_redis(pytestconfig, tmp_path, database_url, request):
    find_program(pytestconfig, "redis-server")
    site = Site(tmp_path)
    request.addfinalizer(site.close)
    with Redis(tmp_path) as server, psycopg.connect(database_url) as database:
        site.env |= {"DATABASE_URL": database_url, "REDIS_URL": server.url}
        client = redis.Redis.from_url(server.url)

        def wake(times):
            with Celery(broker=server.url, set_as_current=False) as app:
                for _ in range(times):
                    app.send_task("soigneur.work", (1, "slow"), queue="slow")

        # The first wake-up waits for this lock, so the worker holds others while it listens.
        database.execute("LOCK TABLE athletes_job")
        wake(3)
        worker = "-m celery -A config worker -Q slow -c 1 --prefetch-multiplier 4"
        printed = site.spawn(*worker.split())
        wait_for(lambda: printed() and client.llen("slow") == 0)
        wait_for(lambda: client.info("clients")["blocked_clients"])
        server.stop()
        wait_for(lambda: "Connection to broker lost" in printed())
        database.rollback()

        server.start()
        wake(1)
        wait_for(lambda: printed() and client.llen("slow") == 0)
        assert "Unrecoverable" not in printed()
