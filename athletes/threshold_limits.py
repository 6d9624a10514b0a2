"""The least and the most of each `Measure`. Apart from the models, which `analyze` does without."""

LIMITS = {
    "ftp": (30, 700),
    "lthr": (100, 220),
    "max_hr": (120, 240),
    "resting_hr": (25, 99),
    "pace": (140, 900),
    "swim_pace": (50, 300),
}
