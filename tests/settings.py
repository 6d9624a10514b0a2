"""The product's settings, on a throwaway data folder and out of reach of any real service."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith(("SOIGNEUR_", "EMAIL_")) or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]
os.environ["SOIGNEUR_HOME"] = tempfile.mkdtemp(prefix="soigneur-tests-")
atexit.register(shutil.rmtree, os.environ["SOIGNEUR_HOME"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
