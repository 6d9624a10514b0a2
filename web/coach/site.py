from django.http import HttpRequest
from django.views.decorators.http import require_POST, require_safe

from web.coach import account, athletes, library, plan_check, roster, workouts
from web.forms.submissions import once, once_per_page
from web.staff_site import StaffSite

ONE = "athletes/<int:athlete_id>/"
WORKOUT = f"{ONE}workouts/<int:pk>/"


class CoachSite(StaffSite):
    """No model is registered: every page reads through an audience."""

    site_header = "Coach"
    tabs = (
        ("Roster", "index"),
        ("Write", "write"),
        ("Library", "library"),
        ("Invite and set up", "account"),
    )
    pages = (
        ("", require_safe(roster.roster), "index"),
        ("answer/", require_POST(roster.answer), "answer"),
        ("write/", once(workouts.write), "write"),
        ("library/", library.library, "library"),
        ("account/", account.account, "account"),
        ("account/invite/", require_POST(once(account.invite)), "invite"),
        (ONE, require_safe(athletes.week), "plan"),
        (f"{ONE}log/", require_safe(athletes.log), "log"),
        (f"{ONE}ability/", require_safe(athletes.ability), "ability"),
        (f"{ONE}check/", once(plan_check.check), "check_plan"),
        (f"{ONE}leave/", require_POST(athletes.leave), "leave"),
        (f"{ONE}copy-week/", once_per_page(workouts.copy_week), "copy_week"),
        (WORKOUT, once(workouts.override), "override"),
        (f"{WORKOUT}copy/", once_per_page(workouts.copy_workout), "copy_workout"),
        (f"{WORKOUT}cancel/", require_POST(workouts.cancel), "cancel"),
    )

    def has_permission(self, request: HttpRequest) -> bool:
        """Anyone may coach. Each page shows only the athletes who have let them in."""
        return request.user.is_active


site = CoachSite("coach")
