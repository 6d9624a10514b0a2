from django.urls import path

from web.pages.season import views

urlpatterns = [
    path("plan/start/", views.start, name="start_plan"),
    path("plan/setup/", views.setup, name="plan_setup"),
    path("plan/hours/", views.hours, name="plan_hours"),
    path("plan/recent-training/", views.recent_training, name="recent_training"),
    path("plan/preferences/", views.preferences, name="plan_preferences"),
    path("plan/build/", views.build, name="build_plan"),
    path("plan/stop/", views.stop, name="stop_planning"),
]
