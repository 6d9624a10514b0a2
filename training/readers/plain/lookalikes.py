"""Exports too altered for their own reader, which must not pass for a plain CSV either."""

from training.readers.tables.cells import key_of

# Any one group of headings, found together, gives the service away.
SIGNATURES = {
    "intervals.icu": ["sleepSecs", "avgSleepingHR", "ctlLoad", "rampRate", "icu_training_load"],
    "Elite HRV": ["Member, HRV, Balance", "Member, HRV, lnRmssd", "HRV, Indication, Balance"],
    "Garmin Connect": [
        "Activity Type, Favorite",
        "Activity Type, Title, Avg HR",
        "Aerobic TE, Title",
        "Activiteittype, Favoriet",
        "Overnight HRV, 7d Avg",
        "Avg Score, Avg Bedtime",
    ],
    "HRV4Training": ["HRV4T_Recovery_Points", "AVNN, pNN50", "timestamp_measurement, rMSSD"],
    "Oura": ["Average HRV, Readiness Score", "Total Sleep Score", "HRV Balance Score"],
    "Strava": ["Activity ID, Activity Date", "elapsed_time, commute, filename"],
    "TrainingPeaks": ["WorkoutDay, WorkoutType"],
}
SIGNATURE_KEYS = [
    (service, {key_of(heading) for heading in group.split(",")})
    for service, groups in SIGNATURES.items()
    for group in groups
]


def service_behind(headings: list[str]) -> str | None:
    keys = {key_of(heading) for heading in headings if heading}
    for service, signature in SIGNATURE_KEYS:
        if signature <= keys:
            return service
    return "intervals.icu" if _is_trimmed_intervals_export(headings, keys) else None


def _is_trimmed_intervals_export(headings: list[str], keys: set[str]) -> bool:
    """Cut down to the columns that we share, only its spelling warns of its 1 to 4 scales."""
    return (
        any(heading.strip() in ("restingHR", "hrvSDNN") for heading in headings)
        and not keys.isdisjoint({"fatigue", "soreness"})
        and keys.isdisjoint({"sleephours", "sick", "injured"})
    )
