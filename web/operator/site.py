from django.http import HttpRequest

from agents.models import Run
from athletes.models import Incident, Job
from web.operator import athletes, experiments, overview, services, switches, tables
from web.staff_site import StaffSite


class OperatorSite(StaffSite):
    site_header = "Operator"
    tabs = (
        ("Overview", "index"),
        ("Runs", "agents_run_changelist"),
        ("Failed jobs", "athletes_job_changelist"),
        ("Services", "services"),
        ("Incidents", "athletes_incident_changelist"),
        ("Switches", "switches"),
        ("Experiments", "experiments"),
    )
    pages = (
        ("", overview.overview, "index"),
        ("run/<int:pk>/", athletes.run, "run"),
        ("job/<int:pk>/", athletes.owner_of_job, "job"),
        ("athlete/", athletes.find, "find_athlete"),
        ("athlete/<int:pk>/", athletes.athlete, "athlete"),
        ("services/", services.services, "services"),
        ("switches/", switches.switchboard, "switches"),
        ("experiments/", experiments.overview, "experiments"),
    )

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_staff


site = OperatorSite("operator")
site.register(Run, tables.Runs)
site.register(Job, tables.FailedJobs)
site.register(Incident, tables.Incidents)
