"""Reading environment variables, with an error that names the one at fault."""

import math
import os

from django.core.exceptions import ImproperlyConfigured


def text(name: str) -> str:
    # Not django-environ, which reads a value that starts with "$" as another variable's name.
    return os.environ.get(name, "").strip()


def addresses(name: str) -> list[str]:
    addresses = text(name).replace(",", " ").split()
    for address in addresses:
        if address.count("@") != 1 or not all(address.split("@")) or "<" in address:
            raise ImproperlyConfigured(
                f"{name} holds {address!r}. It must be email addresses, separated by commas."
            )
    return addresses


def number(name: str) -> float | None:
    if not (given := text(name)):
        return None
    try:
        if 0 <= (number := float(given)) < math.inf:
            return number
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} is {given!r}. It must be a number, and not negative.")
