"""The product's settings, on a throwaway data folder and out of reach of any real service."""

import atexit
import os
import shutil
import tempfile

PREFIXES = ("SOIGNEUR_", "EMAIL_", "OURA_", "WHOOP_", "GOOGLE_", "TAVILY_", "TWILIO_", "OPENAI_")
NAMES = ("DATABASE_URL", "REDIS_URL", "CALENDAR_HOSTS", "NTFY_HOSTS")
for name in list(os.environ):
    if name.startswith((*PREFIXES, "OTEL_")) or name in NAMES:
        del os.environ[name]
# tests/e2e/test_postgresql.py sets this to run the database-specific tests again.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["SOIGNEUR_HOME"] = tempfile.mkdtemp(prefix="soigneur-tests-")
atexit.register(shutil.rmtree, os.environ["SOIGNEUR_HOME"], ignore_errors=True)

# Nothing listens there. The `outside` fixture points it at the fakes.
os.environ["SOIGNEUR_SERVICE_RELAY"] = "http://127.0.0.1:1"

from config.settings import *  # noqa: E402, F403

if not os.environ["DATABASE_URL"]:
    _options = DATABASES["default"]["OPTIONS"]  # noqa: F405
    _options["init_command"] += "; PRAGMA synchronous=OFF; PRAGMA temp_store=MEMORY"
    _options["cached_statements"] = 5000

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or each test client would scan every static file first.
WHITENOISE_AUTOREFRESH = True
