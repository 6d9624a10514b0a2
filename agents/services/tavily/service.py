import datetime as dt

from athletes import jobs
from athletes.models import Athlete
from athletes.services import Service


class Tavily(Service):
    """The site's own, so no athlete connects to it. `agents.routines` does the searching."""

    key = "tavily"
    label = "Tavily"
    site_keys = ("TAVILY_API_KEY",)

    def check_site(self) -> str:
        # Not at the top, since the client imports this module.
        from agents.services.tavily.client import search

        return f"One search gave {len(search('ten minute mobility routine'))} results."

    def plan_changed(self, athlete: Athlete, cause: str, now: dt.datetime) -> None:
        if self.is_set_up:
            jobs.enqueue_afresh(athlete, jobs.JobKind.FIND_ROUTINES, cause=cause, due_at=now)
