"""Building the season, and keeping it in step with the athlete's settings and the calendar."""

import datetime as dt
from typing import Literal

from agentlog.content import Origin, statement, suppressed
from agentlog.kinds import Kind
from agents.changes import following
from agents.phrases import day_name, listed
from agents.planning import season_entries, season_store, workouts
from agents.planning.inputs import own_workouts, wishes
from agents.planning.inputs import season as season_inputs
from agents.planning.inputs.digest import digest_of
from agents.planning.rules.own_workouts import with_own
from agents.planning.rules.season import result as planned
from agents.planning.rules.season.build import build_season
from agents.planning.rules.season.inputs import Impossible, PlanInputs
from agents.readiness.inputs.lately import Lately
from agents.readiness.inputs.records import Records
from athletes import switches
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training import plan
from training.dates import DAY, WEEK
from training.models import Season

Source = Literal[
    "manual", "settings", "model", "extension", "limits", "recovery", "absence", "return", "memory"
]

# Without a goal, the plan is extended when it has fewer days than this left.
SHORTEST_HORIZON = 21
LEFT_AS_IT_WAS = {
    "extension": "Your plan is running out, and was not extended.",
    "limits": "Your plan may break a safety limit, and was not rebuilt.",
    "memory": "Your plan does not keep to what you asked of its weekdays, and was not rebuilt.",
    "absence": "Your plan is moving on without you, and was not rebuilt.",
    "return": "Your plan was not rebuilt for the training that has come in.",
}


def build_plan(athlete: Athlete, origin: Origin) -> bool:
    """Returns whether anything changed."""
    with atomic_for(athlete, origin) as tx:
        return regenerate(tx, "manual")


def stop_planning(athlete: Athlete, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        if not (season := plan.season_of(athlete)):
            return
        season.delete()
        for workout in plan.workouts(athlete).filter(by_planner=True, date__gt=tx.today):
            workouts.cancel(tx, workout)
        summary = "Soigneur has stopped planning, and has taken its workouts off the days ahead."
        tx.queue(JobKind.INPUTS_CHANGED, tx.log(Kind.PLAN_EDIT, statement(summary)))


def hand_back(athlete: Athlete, day: dt.date, origin: Origin) -> None:
    """Drop what a person placed on a day, and let Soigneur plan it again."""
    with atomic_for(athlete, origin) as tx:
        if day <= tx.today or not plan.season_of(athlete):
            raise Refused(
                "Soigneur plans only days that are still to come, and once you ask it to."
            )
        placed = list(plan.workouts(athlete).filter(date=day, by_planner=False))
        for workout in placed:
            workouts.cancel(tx, workout)
        if placed:
            dropped = listed([str(workout.current) for workout in placed])
            summary = f"Handed {day_name(day)} back to Soigneur, in place of {dropped}."
            tx.log(Kind.PLAN_EDIT, statement(summary), about=day)
            regenerate(tx, "manual", even_if_on_track=True)


def follow_settings(athlete: Athlete, origin: Origin) -> None:
    """For settings that live below this package, such as experience."""
    try:
        with atomic_for(athlete, origin) as tx:
            if (season := plan.season_of(athlete)) and season.digest != digest_of(athlete):
                regenerate(tx, "settings")
    except Refused as refusal:
        _could_not_plan(athlete, origin, refusal)


def keep_up(lately: Lately, origin: Origin) -> None:
    """Plan on when the season is running out or breaks a limit, and mark a new phase."""
    athlete = lately.athlete
    if not (season := lately.season):
        return
    if source := _reason_to_plan(lately, season):
        try:
            with atomic_for(athlete, origin) as tx:
                _plan_unasked(tx, source)
        except Refused as refusal:
            _could_not_plan(athlete, origin, refusal)
    elif season.phase_on(lately.today) in (None, _marked_phase(lately)):
        return
    with atomic_for(athlete, origin) as tx:
        _mark_phase(tx)


def wait_for_athlete(lately: Lately, origin: Origin) -> None:
    """In a silence, start each week from where the athlete is.

    A plan that went on without them would break their ramp limit on the day of their return.
    """
    athlete, today, since = lately.athlete, lately.today, lately.away_since
    if not (season := lately.season):
        return
    source: Source | None = None
    if since:
        if season.waiting_since and today - season.built_on < WEEK:
            return
        source = "absence"
    else:
        waited = season.waiting_since
        trained = [day for day in lately.recoveries.trained_on if waited and day >= waited]
        if not trained:
            return
        # Files from the days of silence show that the plan was cut for nothing.
        source = "return" if trained[0] < season.built_on else None
    try:
        with atomic_for(athlete, origin) as tx:
            Season.objects.filter(athlete=athlete).update(waiting_since=since)
            if source:
                _plan_unasked(tx, source)
    except Refused as refusal:
        _could_not_plan(athlete, origin, refusal)


def regenerate(tx: AthleteTransaction, source: Source, *, even_if_on_track: bool = False) -> bool:
    """For use inside a transaction. A refusal rolls it back, which leaves the old plan whole."""
    athlete, season = tx.athlete, plan.season_of(tx.athlete)
    if (availability := season_inputs.availability_of(athlete)) is None:
        raise Refused("Say how much time you have on each day of the week first.")
    _pin_sport(athlete)
    first_day = tx.today + DAY
    if season and source == "extension":
        first_day = max(first_day, season.last_day + DAY)
    inputs = season_inputs.plan_inputs(athlete, first_day, tx.today, availability, season)
    digest = digest_of(athlete)
    unchanged = season and season.digest == digest and season_store.is_on_track(season, inputs)
    if season and season_store.breaks_limits(season, Records(athlete, tx.today, tx.today)):
        unchanged = False
    if unchanged and not even_if_on_track:
        return False
    try:
        result = build_season(inputs)
    except Impossible as problem:
        raise Refused(str(problem)) from None

    last_day = _last_day(inputs, result)
    days = [day for day in result.days if day.date <= last_day]
    if own := own_workouts.for_planner(athlete):
        days = with_own(days, own)
    touched, removed = season_store.write_workouts(tx, days, inputs)
    # The planner knows nothing of caps, so it has put each run after the whole of its ride.
    for ride in plan.workouts(athlete).filter(date__gte=first_day, change_items__isnull=False):
        if ride.minutes != ride.planned["minutes"]:
            following.line_up(tx, ride, following.followers(ride))
    season_store.save_season(
        season or Season(athlete=athlete), inputs, result, days, digest, tx.today
    )
    changed, kept_to = len(touched) + removed, wishes.kept_to(athlete)
    content = season_entries.regeneration(source, inputs, result, last_day, changed, kept_to)
    entry = tx.log(Kind.PLAN_REGENERATION, content)
    athlete.workouts.filter(pk__in=touched).update(entry=entry)
    tx.reset_next_tick()
    tx.queue(JobKind.INPUTS_CHANGED, entry)
    return True


def _reason_to_plan(lately: Lately, season: Season) -> Source | None:
    athlete = lately.athlete
    if season_store.breaks_limits(season, lately):
        return "limits"
    # A note can be older than the reading of notes.
    if wishes.limits_of(lately) and season.digest != digest_of(athlete):
        return "memory"
    return "extension" if _is_running_out(lately, season) else None


def _is_running_out(lately: Lately, season: Season) -> bool:
    left = (season.last_day - lately.today).days
    if left >= SHORTEST_HORIZON:
        return False
    return left < 1 or all(goal.date != season.last_day for goal in lately.goals)


def _plan_unasked(tx: AthleteTransaction, source: Source) -> None:
    if switches.recommend_only(tx):
        gate = switches.RECOMMEND_ONLY.gate
        summary = f"{LEFT_AS_IT_WAS[source]} You can rebuild it yourself."
        content = suppressed(gate, summary, switches.ADVICE_ONLY)
        tx.log(Kind.PLAN_REGENERATION, content, key=f"{gate}:{source}:{tx.today}")
    else:
        regenerate(tx, source, even_if_on_track=source == "absence")


def _pin_sport(athlete: Athlete) -> None:
    """Or a month of cross-training would turn a cyclist's plan into a runner's."""
    settings = plan.settings_of(athlete)
    if not settings.sports:
        settings.sports = list(plan.preferences_of(athlete).sports)
        settings.save()


def _last_day(inputs: PlanInputs, result: planned.Season) -> dt.date:
    """The days after a goal are planned once it has come, from how the athlete then stands."""
    ahead = [target for target in inputs.targets if target.date >= inputs.first_day]
    main = [target for target in ahead if target.priority == "A"] or ahead
    return min(main[-1].date, result.days[-1].date) if main else result.days[-1].date


def _mark_phase(tx: AthleteTransaction) -> None:
    lately = Lately(tx.athlete, tx.today)
    if not ((season := lately.season) and (phase := season.phase_on(tx.today))):
        return
    if (before := _marked_phase(lately)) != phase:
        goal = plan.next_goal(tx.athlete, tx.today)
        week_type = season.week_type(tx.today)
        content = season_entries.transition(before, phase, week_type, goal, tx.today)
        tx.log(Kind.PHASE_TRANSITION, content)


def _marked_phase(lately: Lately) -> str | None:
    return lately.standing(Kind.PHASE_TRANSITION).get("to")


def _could_not_plan(athlete: Athlete, origin: Origin, refusal: Refused) -> None:
    with atomic_for(athlete, origin) as tx:
        content = suppressed("impossible", "The plan was left as it is.", str(refusal))
        tx.log(Kind.PLAN_REGENERATION, content, key=f"no-plan:{tx.today}")
