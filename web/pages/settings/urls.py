from django.urls import path

from web.pages.settings import views

urlpatterns = [
    path("settings/", views.settings, name="settings"),
    path("settings/thresholds/", views.thresholds, name="thresholds"),
    path("settings/thresholds/<int:pk>/remove/", views.remove_threshold, name="remove_threshold"),
]
