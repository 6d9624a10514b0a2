"""Where wellness values can come from, beside the check-in."""

# Best first: the athlete's own sheet, then the devices that measure, then the apps that relay.
MEASURED = ("csv", "oura", "whoop", "garmin", "polar", "fitbit", "hrv4training", "elite_hrv")
SOURCES = (*MEASURED, "apple_health", "intervals", "trainingpeaks", "google_fit", "api")
# With the source of any connected service.
SOURCE_PATTERN = "|".join((*SOURCES, "[a-z0-9_]{1,12}_api"))


def place(source: str) -> float:
    """From 0. A connection goes just before its vendor's export, or else after the devices."""
    vendor = source.removesuffix("_api")
    export = SOURCES.index(vendor) if vendor in SOURCES else len(MEASURED) - 0.5
    return export if vendor == source else export - 0.1
