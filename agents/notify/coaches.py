"""Mail to a coach about what cannot wait for their digest."""

from agentlog.content import Origin, suppressed
from agentlog.kinds import Kind
from agents.models import Change
from agents.notify import mail, subjects
from agents.notify.message import address_of
from agents.phrases import day_name
from athletes import coaches, data_access
from athletes.models import Athlete
from athletes.transactions import atomic_for


def deliver(athlete: Athlete, coach_id: int, seq: int, origin: Origin) -> None:
    """Written as it is sent, so that it follows the athlete's latest choice."""
    with atomic_for(athlete, origin) as tx:
        if not (link := coaches.links_to(athlete).filter(coach=coach_id).first()):
            return
        audience = coaches.audience_of(link)
        [subject] = subjects.load(athlete, [seq], tx.now, audience)
        change = subject.change
        if change and (change.state != Change.State.PENDING or subject.day_is_over):
            return
        if not link.coach.email:
            summary = "Your coach was not emailed, because their account has no address."
            content = suppressed("no_coach_address", summary, coach=link.coach_id)
            tx.log(Kind.NOTIFICATION, content, key=f"no-coach-address:{link.pk}:{tx.today}")
            return

    # A subject line shows on a locked phone, so it says nothing of the athlete's health.
    need = f"your answer for {day_name(change.day)}" if change else "your attention"
    title = f"{athlete.username} needs {need}"
    context = {
        "title": title,
        "name": athlete.username,
        "subject": subject,
        "url": address_of("coach:plan", athlete.pk),
    }
    mail.send_to(link.coach.email, title, "coach_prompt", context)
    seen = "an email about you"
    data_access.record(
        link.coach, [athlete], "coach", seen, origin.now, with_biometrics=audience.biometrics
    )
