"""What tests/forks.py loads once: libraries that are slow to import, and that read no settings."""

import gc
import importlib

from django.conf import settings

SLOW = """
celery.bin.celery cryptography.fernet django.contrib.admin django.core.management
django.core.wsgi django.db.backends.postgresql.base django.db.backends.sqlite3.base
django.db.migrations.executor django.test environ filelock google_auth_oauthlib.flow
googleapiclient.discovery icalendar langgraph.checkpoint.postgres langgraph.checkpoint.sqlite
langgraph.graph numpy.random openai.resources.chat openpyxl pydantic.main pywebpush redis waitress
"""

gc.disable()
for name in SLOW.split():
    importlib.import_module(name)
assert not settings.configured
# Or each fork would copy all that memory, just to search it for garbage.
gc.freeze()
gc.set_threshold(50_000)
gc.enable()
