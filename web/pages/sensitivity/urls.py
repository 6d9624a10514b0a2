from django.urls import path

from web.pages.sensitivity import views

urlpatterns = [
    path("settings/tuning/", views.sensitivity, name="tuning"),
    path("settings/tuning/end-trial/", views.end_trial, name="end_trial"),
]
