"""Judging the reply of a service whose success is only a status."""

from athletes.clients import http


def check_accepted(reply: http.Reply) -> None:
    reply.check()
    if is_a_web_page(reply):
        raise http.unreadable(reply.service)


def is_a_web_page(reply: http.Reply) -> bool:
    """Then it is from something in between, such as a proxy, and the message went no further."""
    return reply.body.lstrip().startswith(b"<")
