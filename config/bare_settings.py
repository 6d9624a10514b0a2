"""For `analyze` and `verify_log --file`, which need no data folder or database, and make none."""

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
