"""Every setting has a default that works. docs/hosting.md lists the environment variables."""

import os
import secrets
from pathlib import Path

import environ
from cryptography.fernet import Fernet

from config import address, home, operating, security, services

env = environ.Env()


def text(name: str) -> str:
    # Not env.str, which reads a value that starts with "$" as another variable's name.
    return os.environ.get(name, "").strip()


# A wheel carries templates/ and static/ inside this package.
PACKAGE_DIR = Path(__file__).resolve().parent
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
BASE_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent

DEBUG = env.bool("SOIGNEUR_DEBUG", default=False)
DEMO = env.bool("SOIGNEUR_DEMO", default=False)

_home = Path(text("SOIGNEUR_HOME") or ("~/.soigneur" if INSTALLED else BASE_DIR / "data"))
HOME = home.prepare(home.prepare(_home) / "demo" if DEMO else _home)

SECRET_KEY = text("SOIGNEUR_SECRET_KEY") or home.key(
    HOME, "secret.key", lambda: secrets.token_urlsafe(50)
)
# The first key encrypts, and any of them decrypts.
ENCRYPTION_KEYS = (
    text("SOIGNEUR_ENCRYPTION_KEYS")
    or home.key(HOME, "encryption.key", lambda: Fernet.generate_key().decode())
).split()
ENCRYPTION_KEY_FILE = None if text("SOIGNEUR_ENCRYPTION_KEYS") else HOME / "keys" / "encryption.key"

SOIGNEUR_URL: str
URL_IS_CHOSEN = bool(text("SOIGNEUR_URL"))
globals().update(address.settings_for(text("SOIGNEUR_URL") or address.remembered(HOME)))
_preload = env.bool("SOIGNEUR_HSTS_PRELOAD", default=False)
globals().update(security.https_settings(text("SOIGNEUR_URL"), preload=_preload))
TRUSTED_PROXIES = security.proxy_count(text("SOIGNEUR_PROXIES"))

# The demo never touches the real database, broker or mail server.
DATABASE_URL = "" if DEMO else text("DATABASE_URL")
REDIS_URL = "" if DEMO else text("REDIS_URL")
DATABASES = {"default": services.database(DATABASE_URL, HOME, disposable=DEMO)}
CACHES = {"default": services.cache(REDIS_URL)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

MAIL_FOLDER: Path | None
globals().update(services.mail("" if DEMO else text("EMAIL_URL"), HOME))
DEFAULT_FROM_EMAIL = text("EMAIL_FROM") or services.sender(text("EMAIL_URL"))

# The site's own registrations with outside services. The demo uses none.
SERVICE_KEYS = {name: "" if DEMO else text(name) for name in services.KEY_NAMES}
SERVICE_RELAY = text("SOIGNEUR_SERVICE_RELAY").rstrip("/")
OURA_TOKEN_URL = text("OURA_TOKEN_URL")
SERVICE_TIMEOUT = 15.0
CONTENT_SECURITY_POLICY = security.content_policy(SERVICE_RELAY, text("SOIGNEUR_URL"))

# Naming a model switches it on. The demo has none.
MODEL_NAME = "" if DEMO else text("SOIGNEUR_MODEL")
MODEL_URL = text("OPENAI_BASE_URL") or "https://api.openai.com/v1"
MODEL_KEY = text("OPENAI_API_KEY")
MODEL_TIMEOUT = env.float("SOIGNEUR_MODEL_TIMEOUT", default=60)
MODEL_DAILY_TOKENS = env.int("SOIGNEUR_MODEL_DAILY_TOKENS", default=200_000)

INSTALLED_APPS = [
    "ops",
    "agents",
    "training",
    "athletes",
    "agentlog",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
    # Without autodiscovery. Only the sites in web/coach and web/operator are served.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "config.logs.request_id",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "web.middleware.local_time",
    "web.middleware.login_for_fragments",
    "web.throttling.TooManyPage",
]

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "web.context.site",
            ],
            "builtins": ["web.filters", "web.pages.scorecard.filters"],
        },
    }
]
FORM_RENDERER = "web.forms.rendering.Renderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
# Served from where they are, so that there is no collectstatic step to forget.
WHITENOISE_USE_FINDERS = True

MAX_UPLOAD_BYTES = 5 * 1024**3
DATA_UPLOAD_MAX_NUMBER_FILES = 500

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "athletes.Athlete"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "today"
ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
ACCOUNT_ADAPTER = "athletes.login.Adapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
MFA_ADAPTER = "athletes.two_factor.Adapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_ISSUER = "Soigneur"
# The codes before and after the current one count too, for slow fingers and drifting clocks.
MFA_TOTP_TOLERANCE = 1
if DEMO:
    # Cookies ignore the port, so the demo would otherwise log you out of the real site.
    SESSION_COOKIE_NAME = "demo_sessionid"

TRACING: bool
METRICS_TOKEN: str
MAINTAINERS: list[str]
UNUSUAL_ACCESSES: int
MODEL_INPUT_PRICE: float | None
MODEL_OUTPUT_PRICE: float | None
globals().update(operating.settings_from(text, demo=DEMO))
