"""How much a season asks of the athlete. The planner uses the gentlest that does the job.

No safety limit belongs here, since none may give way to a target.
"""

from dataclasses import dataclass

from agents.planning.rules.season.inputs import PlanInputs
from training.sports import get_sport


@dataclass(frozen=True)
class Effort:
    # Times the usual growth.
    pace: float = 1.0
    # A recovery week's load, as a share of the week before.
    recovery_share: float = 0.64
    # Times the longest that the library suggests for a session.
    stretch: float = 1.0
    most_lifts: int = 4
    # Sessions last a multiple of this many minutes.
    rounding: int = 5

    def growth(self, inputs: PlanInputs) -> float:
        return self.pace * get_sport(inputs.preferences.main_sport).growth


STEADY = Effort()
FIRM = Effort(recovery_share=0.72, stretch=1.5)
UTMOST = Effort(pace=1.4, recovery_share=0.74, stretch=2.5, most_lifts=1, rounding=1)
