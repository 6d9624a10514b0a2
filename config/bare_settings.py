"""For `verify_log --file`, which must need no data folder, key or database, and make none."""

INSTALLED_APPS = [
    "ops",
    "agents",
    "training",
    "athletes",
    "agentlog",
    "django.contrib.auth",
    "django.contrib.contenttypes",
]
AUTH_USER_MODEL = "athletes.Athlete"
