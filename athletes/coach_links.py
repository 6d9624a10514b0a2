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
from athletes.transactions import AthleteTransaction, Refused, atomic_for

SHARED = {True: "your calls, plan and biometrics", False: "your calls and plan, but no biometrics"}


def invite_coach(athlete: Athlete, sees_biometrics: bool, origin: Origin) -> str:
    """Returns the token, which is not kept anywhere."""
    with atomic_for(athlete, origin) as tx:
        summary = f"Made a link that lets one coach see {SHARED[sees_biometrics]}."
        tx.log(Kind.COACHING, statement(summary))
        return _invite(athlete, tx.now, seeks_coach=True, sees_biometrics=sees_biometrics)


def invite_athlete(coach: Athlete, now: dt.datetime) -> str:
    return _invite(coach, now, seeks_coach=False)


def unused_invitations(sender: Athlete, now: dt.datetime) -> QuerySet[CoachInvitation]:
    return sender.coach_invitations.filter(expires_at__gt=now).order_by("pk")


def withdraw(invitation: CoachInvitation, origin: Origin) -> None:
    with atomic_for(invitation.athlete, origin) as tx:
        if _use_up(invitation) and invitation.seeks_coach:
            tx.log(Kind.COACHING, statement("Withdrew an invitation to a coach."))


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
    with atomic_for(invitation.athlete, coaches.origin_of(coach, now)) as tx:
        link, entry = _link(tx, invitation, coach, invitation.sees_biometrics)
        # The link could have reached anyone, so the athlete hears who used it.
        tx.notify(entry)
        return link


def accept_coach(
    invitation: CoachInvitation, athlete: Athlete, sees_biometrics: bool, origin: Origin
) -> CoachLink:
    with atomic_for(athlete, origin) as tx:
        return _link(tx, invitation, invitation.athlete, sees_biometrics)[0]


def share(link: CoachLink, sees_biometrics: bool, origin: Origin) -> None:
    """A new period begins, so that the rows show what could be seen when."""
    with atomic_for(link.athlete, origin) as tx:
        if link.sees_biometrics != sees_biometrics and _end(tx, link):
            renewed = _begin(tx, link.coach, sees_biometrics)
            _log(tx, renewed, f"Your coach now sees {SHARED[sees_biometrics]}.")


def part(link: CoachLink, origin: Origin) -> None:
    """The athlete revokes the link, or the coach leaves."""
    with atomic_for(link.athlete, origin) as tx:
        if not _end(tx, link):
            return
        if origin.actor.role == "coach":
            tx.notify(_log(tx, link, "Your coach has left, and sees nothing more."))
        else:
            _log(tx, link, "You ended your coach’s access.")
        coaches.end_unattended_supervision(tx)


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
    tx: AthleteTransaction, invitation: CoachInvitation, coach: Athlete, sees_biometrics: bool
) -> tuple[CoachLink, AgentLogEntry]:
    if coaches.links_to(tx.athlete).filter(coach=coach).exists():
        raise Refused(f"{coach.username} already coaches {tx.athlete.username}.")
    if not _use_up(invitation):
        raise Refused("This link has just been used or withdrawn.")
    link = _begin(tx, coach, sees_biometrics)
    coaches.queue_digest(coach, coach.day_at(coaches.next_digest_at(coach, tx.now)))
    return link, _log(tx, link, f"You have a new coach, who sees {SHARED[sees_biometrics]}.")


def _begin(tx: AthleteTransaction, coach: Athlete, sees_biometrics: bool) -> CoachLink:
    links = tx.athlete.coach_links
    return links.create(coach=coach, sees_biometrics=sees_biometrics, granted_at=tx.now)


def _end(tx: AthleteTransaction, link: CoachLink) -> bool:
    return tx.athlete.coach_links.filter(pk=link.pk, revoked_at=None).update(revoked_at=tx.now) > 0


def _log(tx: AthleteTransaction, link: CoachLink, summary: str) -> AgentLogEntry:
    return tx.log(Kind.COACHING, statement(summary, outcome={"coach": link.coach_id}))
