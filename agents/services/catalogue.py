"""Every service, in the order in which pages show them."""

from agents.services.apple_health.service import AppleHealth
from agents.services.base import Integration
from agents.services.calendar.service import AnyCalendar
from agents.services.garmin.service import Garmin
from agents.services.google.service import Google
from agents.services.intervals.service import Intervals
from agents.services.oura.service import Oura
from agents.services.tavily.service import Tavily
from agents.services.whoop.service import Whoop

SERVICES = (
    Garmin(),
    AppleHealth(),
    Oura(),
    Whoop(),
    Intervals(),
    Google(),
    AnyCalendar(),
    Tavily(),
)
INTEGRATIONS = {each.key: each for each in SERVICES if isinstance(each, Integration)}
