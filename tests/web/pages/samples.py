"""What the tests type into forms."""

HOSTILE = "<script>alert(1)</script>"
SETTINGS = {
    "mode": "preview",
    "morning_time": "06:30",
    "audit_time": "20:00",
    "recheck_from": "10:00",
    "recheck_until": "17:00",
    "train_from": "06:00",
    "train_until": "21:00",
    "lead_minutes": 45,
    "veto_hours": 48,
    "form_threshold": -30,
    "experience": "regular",
    "email": "ada@example.org",
    "timezone": "Europe/Paris",
    "units": "metric",
    "biometrics": "on",
}
