from django.urls import path

from web.pages.race_day import views

urlpatterns = [path("plan/goals/<int:pk>/race-day/", views.race_day, name="race_day")]
