"""What the thumbs on an entry need, so that any page can show them."""

from django import template

from agents.feedback import ratings

register = template.Library()
register.filter("thumb_on", ratings.thumb_on)


@register.filter
def is_decision(kind: str) -> bool:
    return kind in ratings.DECISIONS
