from allauth.account.urls import urlpatterns as allauth_urls
from django.urls import include, path

from agents.web.views import (
    activities,
    answers,
    backtest,
    check_in,
    fitness,
    imports,
    joining,
    recordings,
    scorecard,
    settings,
    today,
    tuning,
)

# allauth's other pages would open sign-up, or change an address without an entry in the log.
ACCOUNT_PAGES = {
    "account_login",
    "account_logout",
    "account_inactive",
    "account_change_password",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key_done",
}

urlpatterns = [
    path("", today.today, name="today"),
    path("check-in/", check_in.check_in, name="check_in"),
    path("check-in/mistake/", check_in.withdraw, name="withdraw_symptom"),
    path("", include("agents.web.plan_urls")),
    path("", include("agents.web.connection_urls")),
    path("", include("agents.web.message_urls")),
    path("", include("agents.web.webhook_urls")),
    path("", include("agents.web.probe_urls")),
    path("", include("agents.web.voice_urls")),
    path("", include("agents.web.coach_urls")),
    path("", include("agents.web.privacy_urls")),
    path("", include("agents.web.security_urls")),
    path("workouts/<int:pk>/take-advice/", answers.take_advice, name="take_advice"),
    path("changes/<int:pk>/", answers.answer, name="answer"),
    path("changes/<int:pk>/why/", answers.veto_reason, name="veto_reason"),
    path("answer/<token>/", answers.answer_link, name="answer_link"),
    path("activities/", activities.activities, name="activities"),
    path("activities/new/", activities.add_activity, name="add_activity"),
    path("activities/<int:pk>/", activities.activity, name="activity"),
    path("activities/<int:pk>/edit/", activities.edit_activity, name="edit_activity"),
    path("activities/<int:pk>/delete/", activities.delete_activity, name="delete_activity"),
    path("activities/<int:pk>/merge/<int:other>/", recordings.merge, name="merge_activities"),
    path("recordings/<int:pk>/use/", recordings.choose, name="choose_recording"),
    path("recordings/<int:pk>/split/", recordings.split, name="split_recording"),
    path("fitness/", fitness.fitness, name="fitness"),
    path("backtest/", backtest.history_tested, name="backtest"),
    path("import/", imports.upload, name="upload"),
    path("import/<int:pk>/", imports.report, name="import_report"),
    path("import/<int:pk>/undo/", imports.undo, name="undo_import"),
    path("", include("agents.web.log_urls")),
    path("log/<int:pk>/rate/", scorecard.rate, name="rate"),
    path("scorecard/", scorecard.scorecard, name="scorecard"),
    path("settings/", settings.settings, name="settings"),
    path("settings/tuning/", tuning.tuning, name="tuning"),
    path("settings/tuning/end-trial/", tuning.end_trial, name="end_trial"),
    path("settings/thresholds/", settings.thresholds, name="thresholds"),
    path(
        "settings/thresholds/<int:pk>/remove/", settings.remove_threshold, name="remove_threshold"
    ),
    path("invitations/", joining.invitations, name="invitations"),
    path("join/<token>/", joining.join, name="join"),
    path("welcome/", joining.welcome, name="welcome"),
    path("accounts/", include([url for url in allauth_urls if url.name in ACCOUNT_PAGES])),
]
