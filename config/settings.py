"""Every setting has a default that works. docs/hosting.md lists the environment variables."""

import math
import os
import secrets
from pathlib import Path
from urllib.parse import unquote, urlsplit

import environ
from cryptography.fernet import Fernet

from config import address, home, logs, security, services
from config.environment import addresses, number, text

env = environ.Env()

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

URL_IS_CHOSEN = bool(text("SOIGNEUR_URL"))
SOIGNEUR_URL = (text("SOIGNEUR_URL") or address.remembered(HOME)).strip().rstrip("/")
ALLOWED_HOSTS = [address.host_of(SOIGNEUR_URL), *address.LOOPBACK_HOSTS]
CSRF_TRUSTED_ORIGINS = [SOIGNEUR_URL]
# A plain address stays plain, so that a home network needs no certificate.
if URL_IS_CHOSEN and SOIGNEUR_URL.startswith("https:"):
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These bind the operator's other hosts, and preloading takes months to undo.
    SECURE_HSTS_PRELOAD = env.bool("SOIGNEUR_HSTS_PRELOAD", default=False)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SOIGNEUR_URL).netloc
    # These are asked over loopback, behind the proxy's back.
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]
TRUSTED_PROXIES = security.proxy_count(text("SOIGNEUR_PROXIES"))

# The demo never touches the real database, broker or mail server.
DATABASE_URL = "" if DEMO else text("DATABASE_URL")
REDIS_URL = "" if DEMO else text("REDIS_URL")
DATABASES = {"default": services.database(DATABASE_URL, HOME, disposable=DEMO)}
CACHES = {"default": services.cache(REDIS_URL)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# How many daily backups a single process keeps. With 0 it makes none, even before migrating.
BACKUPS_KEPT = env.int("SOIGNEUR_BACKUPS", default=7)

MAIL_FOLDER = None if text("EMAIL_URL") and not DEMO else HOME / "mail"
if MAIL_FOLDER:
    EMAIL_BACKEND = "config.mail_folder.Backend"
else:
    _smtp, EMAIL_PORT = services.smtp_server(text("EMAIL_URL"))
    EMAIL_HOST = _smtp.hostname
    EMAIL_HOST_USER = unquote(_smtp.username or "")
    EMAIL_HOST_PASSWORD = unquote(_smtp.password or "")
    EMAIL_USE_TLS = _smtp.scheme == "smtp+tls"
    EMAIL_USE_SSL = _smtp.scheme == "smtp+ssl"
    EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = text("EMAIL_FROM") or services.sender(text("EMAIL_URL"))

# Each service names the variables that hold the site's registration with it. The demo uses none.
SERVICE_KEYS = {} if DEMO else {name: text(name) for name in os.environ}
SERVICE_RELAY = text("SOIGNEUR_SERVICE_RELAY").rstrip("/")
SERVICE_TIMEOUT = 15.0
# The private hosts to which an athlete's own address may lead.
CALENDAR_HOSTS = text("CALENDAR_HOSTS").replace(",", " ").split()
NTFY_HOSTS = text("NTFY_HOSTS").replace(",", " ").split()
# Garmin's keys are for personal use, so a site with several accounts must choose to take them.
OFFER_GARMIN = env.bool("SOIGNEUR_OFFER_GARMIN", default=False)
CONTENT_SECURITY_POLICY = security.CONTENT_POLICY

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
        "DIRS": [BASE_DIR / "templates", PACKAGE_DIR.parent / "agents" / "services"],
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

SESSION_ENGINE = "config.sessions"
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

_collector = text("OTEL_EXPORTER_OTLP_ENDPOINT") or text("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
TRACING = bool(_collector) and not DEMO
METRICS_TOKEN = text("SOIGNEUR_METRICS_TOKEN")
MAINTAINERS = addresses("SOIGNEUR_MAINTAINERS")
UNUSUAL_ACCESSES = math.ceil(number("SOIGNEUR_UNUSUAL_LOOKS") or 20)
MODEL_INPUT_PRICE = number("SOIGNEUR_MODEL_INPUT_PRICE")
MODEL_OUTPUT_PRICE = number("SOIGNEUR_MODEL_OUTPUT_PRICE")
LOGGING = logs.configuration(text("SOIGNEUR_LOG_FORMAT").lower() or "plain")
