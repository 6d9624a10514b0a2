"""The titles with which athletes keep time free for training in a calendar, such as "Gym"."""

import re
from typing import Any

from django import forms

USUAL_TITLES = ("Gym", "Workout")


class ListField(forms.CharField):
    """A few names, with commas between them."""

    MOST = 20

    def __init__(self, **arguments: Any) -> None:
        super().__init__(required=False, max_length=2000, **arguments)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        names = (name.strip() for name in super().clean(value).split(","))
        distinct = list(dict.fromkeys(filter(None, names)))
        if len(distinct) > self.MOST:
            raise forms.ValidationError(f"Name at most {self.MOST}.")
        return distinct


def titles_field(effect: str) -> ListField:
    return ListField(
        label="Titles of your training blocks",
        help_text=f"An event with one of these titles {effect}. "
        "Put commas between them, or leave this empty.",
        initial=USUAL_TITLES,
    )


def titles_in(options: dict[str, Any]) -> set[str]:
    return {words(title) for title in options.get("adopt", USUAL_TITLES)} - {""}


def words(title: str) -> str:
    return " ".join(re.findall(r"\w+", title.casefold()))
