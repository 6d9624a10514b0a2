"""The three ways in which a call can fail. Messages are for the athlete, and hold no secrets."""

import datetime as dt


class ServiceError(Exception):
    pass


class Unavailable(ServiceError):
    """It may work later. Only the worker tries again, so that retries never multiply."""

    def __init__(self, message: str, retry_after: dt.timedelta | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Rejected(ServiceError):
    """The athlete's token, key or address is no good any more. Only they can mend that."""


class Failed(ServiceError):
    """The service refused this request, and would refuse it again."""
