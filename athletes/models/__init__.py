from athletes.models.accounts import (
    Athlete,
    Consent,
    Experience,
    Invitation,
    KeyCheck,
    Measure,
    Mode,
    Purpose,
    Sex,
    Style,
    Threshold,
    Units,
)
from athletes.models.api_tokens import ApiToken, Scope
from athletes.models.coaches import CoachInvitation, CoachLink, DataAccess
from athletes.models.connections import Breaker, Connection
from athletes.models.jobs import Job, Lane, Lease
from athletes.models.operating import Heartbeat, Incident, Quota, SwitchChange
