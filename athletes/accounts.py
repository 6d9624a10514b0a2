"""Making accounts. There is no open sign-up: each comes from an invitation or a command."""

import datetime as dt
import hashlib
import secrets

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from athletes.models import Athlete, Invitation
from athletes.transactions import Refused

INVITATION_LIFETIME = dt.timedelta(days=7)


def create_account(
    name: str, *, email: str = "", password: str | None = None, operator: bool = False
) -> Athlete:
    athlete = Athlete(username=name, email=email.lower(), is_staff=operator)
    athlete.set_password(password)
    try:
        athlete.clean_fields(exclude=["chain"])
    except ValidationError as problem:
        raise Refused(problem.messages[0]) from None
    check_email_is_free(email)
    try:
        with transaction.atomic():
            athlete.save()
    except IntegrityError:
        raise Refused(f"The name {name} is taken.") from None
    return athlete


def check_email_is_free(email: str, owner: Athlete | None = None) -> None:
    others = Athlete.objects.exclude(pk=owner.pk) if owner else Athlete.objects.all()
    if email and others.filter(email__iexact=email).exists():
        raise Refused(f"Another account already uses {email}.")


def invite(
    now: dt.datetime, *, email: str = "", by: Athlete | None = None, operator: bool = False
) -> str:
    """Returns the token, which is not kept anywhere."""
    token = secrets.token_urlsafe(24)
    Invitation.objects.create(
        token_hash=hash_of(token),
        email=email,
        invited_by=by,
        makes_operator=operator,
        expires_at=now + INVITATION_LIFETIME,
    )
    return token


def invite_first_operator(now: dt.datetime) -> str | None:
    """A new link at each start until one is used. Earlier ones stop working."""
    if Athlete.objects.filter(is_staff=True).exists():
        return None
    Invitation.objects.filter(makes_operator=True, used_at=None).update(expires_at=now)
    return invite(now, operator=True)


def open_invitation(token: str, now: dt.datetime) -> Invitation:
    invitation = Invitation.objects.filter(token_hash=hash_of(token)).first()
    if invitation is None:
        raise Refused("This link is not valid. Check that you copied all of it.")
    if invitation.used_at:
        raise Refused("This link has already been used to make an account.")
    if invitation.expires_at <= now:
        raise Refused("This link has expired. Ask whoever hosts this site for a new one.")
    return invitation


@transaction.atomic
def accept_invitation(
    token: str, name: str, email: str, password: str, now: dt.datetime
) -> Athlete:
    invitation = open_invitation(token, now)
    if not Invitation.objects.filter(pk=invitation.pk, used_at=None).update(used_at=now):
        raise Refused("This link has just been used to make an account.")
    return create_account(name, email=email, password=password, operator=invitation.makes_operator)


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
