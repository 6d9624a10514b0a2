from django.urls import path

from web.pages.goals import views

urlpatterns = [
    path("plan/goals/new/", views.add_goal, name="add_goal"),
    path("plan/goals/<int:pk>/", views.edit_goal, name="edit_goal"),
    path("plan/goals/<int:pk>/remove/", views.remove_goal, name="remove_goal"),
    path("plan/time-off/new/", views.add_time_off, name="add_time_off"),
    path("plan/time-off/<int:pk>/remove/", views.remove_time_off, name="remove_time_off"),
    path("plan/restrictions/new/", views.add_restriction, name="add_restriction"),
    path("plan/restrictions/<int:pk>/remove/", views.remove_restriction, name="remove_restriction"),
]
