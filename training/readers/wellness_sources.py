"""Where wellness values can come from, beside the check-in."""

# Best first: the athlete's own sheet, then the devices that measure, then the apps that relay.
SOURCES = (
    *("csv", "oura_api", "oura", "whoop_api", "whoop", "garmin", "polar", "fitbit"),
    *("hrv4training", "elite_hrv", "apple_health"),
    *("intervals_api", "intervals", "trainingpeaks", "google_fit", "api"),
)
