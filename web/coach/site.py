from typing import Any

from django.http import HttpRequest
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST, require_safe

from web.coach import account, athletes, roster, workouts
from web.forms.submissions import once, once_per_page
from web.staff_site import StaffSite


class CoachSite(StaffSite):
    """No model is registered: every page reads through an audience."""

    site_header = "Coach"
    tabs = (("Roster", "index"), ("Write a workout", "write"), ("Invite and set up", "account"))

    def has_permission(self, request: HttpRequest) -> bool:
        """Anyone may coach. Each page shows only the athletes who have let them in."""
        return request.user.is_active

    def index(self, request: Any, extra_context: Any = None) -> Any:
        return self._framed(require_safe(roster.roster))(request)

    def pages(self) -> list[URLPattern]:
        one, workout = "athletes/<int:athlete_id>/", "athletes/<int:athlete_id>/workouts/<int:pk>/"
        pages: list[tuple[str, Any, str]] = [
            ("answer/", require_POST(roster.answer), "answer"),
            ("write/", workouts.write, "write"),
            ("account/", account.account, "account"),
            ("account/invite/", require_POST(account.invite), "invite"),
            (one, require_safe(athletes.week), "plan"),
            (f"{one}log/", require_safe(athletes.log), "log"),
            (f"{one}leave/", require_POST(athletes.leave), "leave"),
            (f"{one}copy-week/", workouts.copy_week, "copy_week"),
            (workout, workouts.override, "override"),
            (f"{workout}copy/", workouts.copy_workout, "copy_workout"),
            (f"{workout}cancel/", require_POST(workouts.cancel), "cancel"),
        ]
        views = {name: self._framed(view) for _, view, name in pages}
        for name in ("write", "invite", "override"):
            views[name] = once(views[name])
        for name in ("copy_week", "copy_workout"):
            views[name] = once_per_page(views[name])
        return [path(route, self.admin_view(views[name]), name=name) for route, _, name in pages]

    def _framed(self, view: Any) -> Any:
        """Gives a view's page the site's heading and tabs."""

        def framed(request: HttpRequest, **arguments: Any) -> Any:
            response = view(request, **arguments)
            if hasattr(response, "context_data"):
                response.context_data = self.each_context(request) | response.context_data
            return response

        return framed


site = CoachSite("coach")
