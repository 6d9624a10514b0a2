"""Parts of a page ask the same questions. While it is drawn, each is put to the database once."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

Asked = ParamSpec("Asked")
Answer = TypeVar("Answer")

ANSWERS: ContextVar[dict[Hashable, Any] | None] = ContextVar("answers", default=None)


@contextmanager
def only_looking() -> Iterator[None]:
    """Only for code that changes nothing, since it would not see its own changes."""
    outer = ANSWERS.set({})
    try:
        yield
    finally:
        ANSWERS.reset(outer)


def read_once(read: Callable[Asked, Answer]) -> Callable[Asked, Answer]:
    """Outside `only_looking`, it reads afresh each time."""

    @wraps(read)
    def reader(*arguments: Asked.args, **named: Asked.kwargs) -> Answer:
        if (answers := ANSWERS.get()) is None:
            return read(*arguments, **named)
        question = (read, arguments, *named.items())
        if question not in answers:
            answers[question] = read(*arguments, **named)
        answer: Answer = answers[question]
        return answer

    return reader
