"""Linking an athlete to a coach, and parting them. Accounts meet only through a one-time link."""

import datetime as dt
import secrets

from django.db.models import QuerySet

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from athletes import coaches
from athletes.accounts import INVITATION_LIFETIME, hash_of
from athletes.models import Athlete, CoachInvitation, CoachLink
from athletes.transactions import Door, Refused, open_door

SHARED = {True: "your calls, plan and biometrics", False: "your calls and plan, but no biometrics"}


def invite_coach(athlete: Athlete, sees_biometrics: bool, origin: Origin) -> str:
    """Returns the token, which is not kept anywhere."""
    with open_door(athlete, origin) as door:
        summary = f"Made a link that lets one coach see {SHARED[sees_biometrics]}."
        door.log(Kind.COACHING, statement(summary))
        return _invite(athlete, door.now, seeks_coach=True, sees_biometrics=sees_biometrics)


def invite_athlete(coach: Athlete, now: dt.datetime) -> str:
    return _invite(coach, now, seeks_coach=False)


def unused_invitations(sender: Athlete, now: dt.datetime) -> QuerySet[CoachInvitation]:
    return sender.coach_invitations.filter(expires_at__gt=now).order_by("pk")


def withdraw(invitation: CoachInvitation, origin: Origin) -> None:
    with open_door(invitation.athlete, origin) as door:
        if _use_up(invitation) and invitation.seeks_coach:
            door.log(Kind.COACHING, statement("Withdrew an invitation to a coach."))


def open_invitation(token: str, guest: Athlete, now: dt.datetime) -> CoachInvitation:
    found = CoachInvitation.objects.filter(token_hash=hash_of(token), athlete__is_active=True)
    if not (invitation := found.first()):
        raise Refused("This link has been used or withdrawn, or you did not copy all of it.")
    if invitation.expires_at <= now:
        raise Refused("This link has expired. Ask for a new one.")
    if invitation.athlete == guest:
        raise Refused("This is your own invitation. Send the link to the person it is for.")
    return invitation


def accept_athlete(invitation: CoachInvitation, coach: Athlete, now: dt.datetime) -> CoachLink:
    with open_door(invitation.athlete, coaches.origin_of(coach, now)) as door:
        link, entry = _link(door, invitation, coach, invitation.sees_biometrics)
        # The link could have reached anyone, so the athlete hears who used it.
        door.tell(entry)
        return link


def accept_coach(
    invitation: CoachInvitation, athlete: Athlete, sees_biometrics: bool, origin: Origin
) -> CoachLink:
    with open_door(athlete, origin) as door:
        return _link(door, invitation, invitation.athlete, sees_biometrics)[0]


def share(link: CoachLink, sees_biometrics: bool, origin: Origin) -> None:
    """A new period begins, so that the rows show what could be seen when."""
    with open_door(link.athlete, origin) as door:
        if link.sees_biometrics != sees_biometrics and _end(door, link):
            renewed = _begin(door, link.coach, sees_biometrics)
            _log(door, renewed, f"Your coach now sees {SHARED[sees_biometrics]}.")


def part(link: CoachLink, origin: Origin) -> None:
    """The athlete revokes the link, or the coach leaves."""
    with open_door(link.athlete, origin) as door:
        if not _end(door, link):
            return
        if origin.actor.role == "coach":
            door.tell(_log(door, link, "Your coach has left, and sees nothing more."))
        else:
            _log(door, link, "You ended your coach’s access.")
        coaches.end_unattended_supervision(door)


def _invite(sender: Athlete, now: dt.datetime, **terms: bool) -> str:
    token = secrets.token_urlsafe(24)
    sender.coach_invitations.filter(expires_at__lte=now).delete()
    sender.coach_invitations.create(
        token_hash=hash_of(token), expires_at=now + INVITATION_LIFETIME, **terms
    )
    return token


def _use_up(invitation: CoachInvitation) -> bool:
    return CoachInvitation.objects.filter(pk=invitation.pk).delete()[0] > 0


def _link(
    door: Door, invitation: CoachInvitation, coach: Athlete, sees_biometrics: bool
) -> tuple[CoachLink, AgentLogEntry]:
    if coaches.links_to(door.athlete).filter(coach=coach).exists():
        raise Refused(f"{coach.username} already coaches {door.athlete.username}.")
    if not _use_up(invitation):
        raise Refused("This link has just been used or withdrawn.")
    link = _begin(door, coach, sees_biometrics)
    coaches.queue_digest(coach, coach.day_at(coaches.next_digest_at(coach, door.now)))
    return link, _log(door, link, f"You have a new coach, who sees {SHARED[sees_biometrics]}.")


def _begin(door: Door, coach: Athlete, sees_biometrics: bool) -> CoachLink:
    links = door.athlete.coach_links
    return links.create(coach=coach, sees_biometrics=sees_biometrics, granted_at=door.now)


def _end(door: Door, link: CoachLink) -> bool:
    return (
        door.athlete.coach_links.filter(pk=link.pk, revoked_at=None).update(revoked_at=door.now) > 0
    )


def _log(door: Door, link: CoachLink, summary: str) -> AgentLogEntry:
    return door.log(Kind.COACHING, statement(summary, outcome={"coach": link.coach_id}))
