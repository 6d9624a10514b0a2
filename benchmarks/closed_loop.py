"""Simulated athletes of hidden ability live 16 weeks, with levels and with the fixed progression.

    python -m benchmarks.closed_loop [athletes for each group] [first seed]

The body below shares no figure or function with training.library.difficulty or agents.ability.
"""

import datetime as dt
import random
import sys
from collections import Counter
from dataclasses import dataclass, replace
from itertools import product

from agents.ability.rules import levels
from agents.ability.rules.choosing import AHEAD, Choice, Coming, choose
from agents.ability.rules.levels import Adjustment, Event, Result, Went
from agents.planning.rules.season.build import build_season
from agents.planning.rules.season.inputs import Availability, PlanInputs, Target
from training.dates import DAY, monday_of
from training.library import Step
from training.library.difficulty import difficulty
from training.metrics import fitness
from training.metrics.workouts import Prescription

MONDAY, WEEKS = dt.date(2027, 1, 4), 16
# Gain a week, the entered FTP over the true one, and whether they have a power meter.
GAINS, ERRORS, METERS = (0.0075, 0.0025, 0.0), (0.9, 1.0, 1.1), (True, False)
GROUPS = [(g, e, meter) for g, e, meter in product(GAINS, ERRORS, METERS) if meter or e == 1]
HOURS = ((0, 60, 45, 60, 0, 120, 90), (0, 75, 60, 75, 0, 180, 120), (0, 105, 90, 105, 60, 240, 150))
# By the share that a workout takes of all the repeats that the body had in it that day.
FELT: tuple[tuple[float, Went], ...] = (
    (1, "failed"), (0.85, "very_hard"), (0.6, "hard"), (0.4, "moderate"), (0, "easy")
)  # fmt: skip
FAR_TOO_EASY = 0.3
# How often the tap is one step out, and how often there is none.
MISJUDGES, FORGETS = 0.2, 0.15


@dataclass(frozen=True)
class Body:
    """Critical power with a W′ that refills, and a store of fuel whose loss lowers that power."""

    power: float
    # W′ in seconds of critical power, and the minutes at critical power that the fuel lasts.
    reserve: float
    fuel_minutes: float
    refill_s: float

    def share_used(self, workout: Prescription, ftp: float) -> float:
        """Goes on repeating the intervals until it cannot. Over 1, it failed within the workout."""
        steps = workout.session.steps if workout.session else ()
        hard = [n for n, step in enumerate(steps) if step.role == "work" and step.middle > 0.78]
        block = list(steps[hard[0] : hard[-1] + 1])
        rest = [next((s for s in block if s.role == "recovery"), steps[-1])]
        asked = sum(steps[n].seconds for n in hard)
        done, reserve, fuel = 0, self.reserve, 1.0
        for step in (block + rest) * 12:
            for _ in range(0, step.seconds, 5):
                effort = self._effort(step, ftp)
                over = effort - (0.9 + 0.1 * fuel)
                fuel -= 5 / 60 / self.fuel_minutes * min(effort, 1.1) ** 6
                if over > 0:
                    reserve -= 5 * over
                else:
                    reserve += (self.reserve - reserve) * 5 * min(-over / 0.45, 1) / self.refill_s
                if reserve < 0 or fuel < 0:
                    return asked / max(done, 1)
                done += 5 * (step.role == "work" and step.middle > 0.78)
        return asked / done

    def _effort(self, step: Step, ftp: float) -> float:
        return step.middle * (1 if step.by_feel else ftp / self.power)


def live(seed: int, gain: float, error: float, has_meter: bool, adapts: bool) -> Counter[str]:
    rng = random.Random(f"{seed}:{gain}:{error}:{has_meter}")
    start, minutes = rng.uniform(30, 70), rng.choice(HOURS)
    # Such a body holds its true FTP for 30 to 50 minutes.
    body = Body(1.0, rng.uniform(55, 95), rng.uniform(45, 85), rng.uniform(150, 300))
    by_feel, ftp = rng.gauss(1, 0.03), error
    model = rng.choice(("pyramidal", "pyramidal", "polarised"))
    race = Target(MONDAY + (7 * WEEKS - 1) * DAY)
    inputs = PlanInputs(MONDAY, start, start, Availability(minutes), model=model, targets=(race,))
    season = build_season(inputs)
    plan = {day.date: day.workouts[0] for day in season.days if day.date < race.date}
    easy_weeks = {week.monday for week in season.weeks if week.type not in ("loading", "block")}
    curve = [fitness.Day(MONDAY - n * DAY, start, start, start) for n in range(8, 0, -1)]
    history: list[Event] = []
    counts: Counter[str] = Counter()

    for day in sorted(plan):
        workout, luck = plan[day], random.Random(f"{seed}:{day}")
        curve.append(fitness.after(curve[-1], workout.load))
        counts["past a limit"] += (
            workout.minutes > minutes[day.weekday()]
            or curve[-1].fitness - curve[-8].fitness > inputs.policy.ramp_limit
            or curve[-1].form < inputs.policy.form_threshold
        )
        # A sprint is all out whatever the plan says, so it can be neither too hard nor too easy.
        if workout.is_hard and workout.kind != "sprint" and (points := difficulty(workout)):
            growth = (1 + gain) ** ((day - MONDAY).days / 7)
            today = replace(body, power=body.power * growth * luck.gauss(1, 0.015))
            used = today.share_used(workout, ftp if has_meter else growth * by_feel)
            # A taper's sessions are meant to be easy.
            if monday_of(day) not in easy_weeks:
                counts.update(hard=1, failed=used > 1, easy=used < FAR_TOO_EASY)
            history.append(
                Result(day, "cycling", workout.kind, points, _told(used, has_meter, luck))
            )
            if adapts and has_meter and (shown := levels.threshold_shown(history, "cycling")):
                ftp *= shown[0]
                history.append(
                    Adjustment(day, "cycling", "threshold", levels.shift_for("cycling", shown[0]))
                )
        if (
            adapts
            and any(map(levels.is_telling, history))
            and (workout.is_hard or day.weekday() == 6)
        ):
            coming = [
                Coming(
                    each.toordinal(),
                    each,
                    plan[each],
                    minutes[each.weekday()],
                    monday_of(each) not in easy_weeks,
                )
                for each in plan
                if day < each <= day + AHEAD and plan[each].is_hard
            ]
            loads = {each: plan[each].load for each in plan if day < each <= day + 21 * DAY}
            choice = Choice(
                coming,
                levels.levels_after(history),
                curve[-8:],
                loads,
                inputs.policy,
                inputs.preferences,
            )
            plan |= {dt.date.fromordinal(each): new for each, new in choose(choice).items()}
    return counts


def _told(used: float, has_meter: bool, luck: random.Random) -> Went:
    place = next(n for n, (floor, _) in enumerate(FELT) if used > floor)
    if luck.random() < FORGETS:
        return "failed" if has_meter and used > 1.5 else "done"
    if place and luck.random() < MISJUDGES:
        place = min(max(place + luck.choice((-1, 1)), 1), len(FELT) - 1)
    return FELT[place][1]


def compare(seeds: range) -> dict[tuple[float, float, bool], list[Counter[str]]]:
    """For each group, the counts with the fixed progression and with levels."""
    return {
        group: [
            sum((live(seed, *group, adapts) for seed in seeds), Counter())
            for adapts in (False, True)
        ]
        for group in GROUPS
    }


def missed(counts: Counter[str]) -> float:
    return (counts["failed"] + counts["easy"]) / counts["hard"]


def main() -> None:
    first = int(sys.argv[2]) if len(sys.argv) > 2 else 0
    found = compare(range(first, first + (int(sys.argv[1]) if len(sys.argv) > 1 else 10)))
    rows = {
        f"{gain:.2%} a week, " + (f"FTP × {error}" if meter else "no meter"): pair
        for (gain, error, meter), pair in found.items()
    }
    rows["All"] = [sum((pair[n] for pair in found.values()), Counter()) for n in (0, 1)]
    print(f"{'Failed + far too easy':28} {'fixed':>18} {'with levels':>18}")
    for name, pair in rows.items():
        cells = (
            f"{c['failed'] / c['hard']:.0%} + {c['easy'] / c['hard']:.0%} = {missed(c):.1%}"
            for c in pair
        )
        print(f"{name:28}", *(f"{cell:>18}" for cell in cells))
    print(
        "Hard sessions:",
        rows["All"][1]["hard"],
        "Days past a limit:",
        rows["All"][1]["past a limit"],
    )


if __name__ == "__main__":
    main()
