"""Django's settings for the database and for mail, from one URL each."""

import sqlite3
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

# Before this version, a race between connections could corrupt a database in WAL mode.
SAFE_WAL_VERSION = (3, 51, 3)
SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
# Django's 300 would let a few hundred visitors push a count out.
IN_MEMORY = {"OPTIONS": {"MAX_ENTRIES": 50_000}}


def database(url: str, home: Path, *, disposable: bool) -> dict[str, Any]:
    if not url:
        return _sqlite(home / "soigneur.sqlite3", disposable)
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name. "
            "Leave it unset for SQLite."
        )
    # A new connection has yet to learn the tables, which nearly doubles the time of its first page.
    return {**environ.Env.db_url_config(url), "CONN_MAX_AGE": 3600, "CONN_HEALTH_CHECKS": True}


def _sqlite(path: Path, disposable: bool) -> dict[str, Any]:
    journal = "WAL" if sqlite3.sqlite_version_info >= SAFE_WAL_VERSION else "TRUNCATE"
    pragmas = [f"journal_mode={journal}", "secure_delete=ON", *["synchronous=OFF"] * disposable]
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            # A deferred transaction that reads and then writes fails at once instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in pragmas),
        },
    }


def cache(redis_url: str) -> dict[str, Any]:
    """Rate limits count in the cache, so with several processes it must be shared."""
    if not redis_url:
        return {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", **IN_MEMORY}
    if not redis_url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")
    return {
        "BACKEND": "config.cache.ForgivingRedis",
        "LOCATION": redis_url,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }


def smtp_server(url: str) -> tuple[SplitResult, int]:
    """The URL's parts, and the port."""
    try:
        parts = urlsplit(url)
        usual_port = SMTP_PORTS[parts.scheme]
        return parts, parts.port or usual_port
    except (KeyError, ValueError):
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://user:password@host:587 (or smtp://, smtp+ssl://)."
        ) from None


def sender(url: str) -> str:
    """Most providers send only from the address that logs in."""
    user = unquote(urlsplit(url).username or "")
    return f"Soigneur <{user if '@' in user else 'soigneur@localhost'}>"
