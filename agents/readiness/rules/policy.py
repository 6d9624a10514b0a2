"""Every cut-off that the rules use. docs/science.md gives the grounds for each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Policy:
    # Distances from the athlete's own median, in robust standard deviations.
    overnight_watch: float = 1.25
    overnight_mild: float = 1.5
    overnight_low: float = 2.5
    overnight_rest: float = 4.0
    # A normal wanders, so a night is judged from halfway to the week before it, but from no
    # further on the bad side than this. A worse week is for the trend to judge.
    overnight_carry: float = 0.5
    overnight_most_carried: float = 0.25
    overnight_very_good: float = -1.0
    score_mild: float = 2.0
    score_low: float = 2.5
    sleep_watch: float = 1.5
    sleep_mild: float = 2.0

    # A decline is a median strain: of a week, or a smaller one that has lasted. It holds while the
    # last week is over the next figure, and eases nothing once three nights are under the last.
    trend_nights: int = 5
    trend_week: float = 1.8
    trend_lasting_nights: int = 12
    trend_lasting: float = 1.6
    trend_holds: float = 1.0
    trend_lifts: float = 0.7
    felt_trend_days: int = 3

    baseline_readings: int = 7
    # A gain of this many standard deviations that holds for this many readings is a new level.
    step_size: float = 1.5
    step_readings: int = 6
    # Without a baseline. Under 34 is poor on both Oura's scale and WHOOP's.
    score_floor: float = 34
    sleep_floor_hours: float = 5
    # Beside a calm heart, one short night tips a call only from here down.
    hardly_any_sleep_hours: float = 3.5
    enough_sleep_hours: float = 6.5
    temperature_watch: float = 0.5
    temperature_mild: float = 0.7
    temperature_low: float = 1.0
    luteal_temperature: float = 0.2
    # In robust standard deviations, and on Garmin's scale, which calls 25 and under very low.
    daytime_stress: float = 1.5
    body_battery_floor: float = 25
    long_nap_minutes: float = 60
    felt_mild: float = 4
    felt_low: float = 5
    doctor_after_days: int = 7

    form_threshold: float = -30
    # A streak counts the days within this margin of the cut-off, too.
    form_streak_margin: float = 10
    estimate_settles_days: int = 14
    ramp_limit: float = 7
    monotony_limit: float = 2.5
    decoupling_limit: float = 5
    decoupling_rides: int = 3
    decoupling_lapses_days: int = 10
    # Deep fatigue is form this far past the cut-off, after this many days past it.
    deep_fatigue_margin: float = 20
    deep_fatigue_days: int = 3

    # Each stage of a return: its last day, its share of the planned load, its highest zone.
    comeback_stages: tuple[tuple[int, float, int], ...] = ((2, 0.3, 2), (5, 0.5, 3), (10, 0.75, 4))
    # Where in those stages the lesser causes join.
    mild_illness_joins_on_day: int = 8
    break_joins_on_day: int = 4
    short_break_joins_on_day: int = 8

    shorter_multiplier: float = 0.7
    priority_multiplier: float = 0.6
    easy_multiplier: float = 0.5
    recovery_minutes: int = 45
    mobility_minutes: int = 30
    ill_minutes: int = 30
    deep_fatigue_minutes: int = 90
    after_a_big_day_minutes: int = 60
    efficiency_multiplier: float = 0.8
    # What the athlete likes to do for recovery. Blank keeps the workout's own sport.
    recovery_sport: str = ""
