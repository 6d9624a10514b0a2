from django.urls import path

from training.models import Commitment, Goal, Restriction, TimeOff
from web.pages.goals import views

urlpatterns = [
    path("plan/goals/new/", views.add_goal, name="add_goal"),
    path("plan/goals/<int:pk>/", views.edit_goal, name="edit_goal"),
    path("plan/goals/<int:pk>/remove/", views.remove, {"model": Goal}, name="remove_goal"),
    path("plan/commitments/new/", views.add_commitment, name="add_commitment"),
    path("plan/commitments/<int:pk>/", views.edit_commitment, name="edit_commitment"),
    path(
        "plan/commitments/<int:pk>/remove/",
        views.remove,
        {"model": Commitment},
        name="remove_commitment",
    ),
    path("plan/time-off/new/", views.add_time_off, name="add_time_off"),
    path(
        "plan/time-off/<int:pk>/remove/", views.remove, {"model": TimeOff}, name="remove_time_off"
    ),
    path("plan/restrictions/new/", views.add_restriction, name="add_restriction"),
    path(
        "plan/restrictions/<int:pk>/remove/",
        views.remove,
        {"model": Restriction},
        name="remove_restriction",
    ),
]
