from django.urls import path

from web.pages.workouts import outcomes, rescheduling, views

urlpatterns = [
    path("workouts/new/", views.add, name="add_workout"),
    path("workouts/<int:pk>/", views.workout, name="workout"),
    path("workouts/<int:pk>/edit/", views.edit, name="edit_workout"),
    path("workouts/<int:pk>/move/", views.move, name="move_workout"),
    path("workouts/<int:pk>/reschedule/", rescheduling.reschedule, name="reschedule"),
    path("reschedule/<token>/", rescheduling.reschedule_link, name="reschedule_link"),
    path("workouts/<int:pk>/protect/", views.protect, name="protect_workout"),
    path("workouts/<int:pk>/dislike/", views.dislike, name="dislike_workout"),
    path("workouts/<int:pk>/cancel/", views.cancel, name="cancel_workout"),
    path("workouts/<int:pk>/hand-back/", views.hand_back, name="hand_back"),
    path("workouts/<int:pk>/download/<slug:fmt>/", views.download, name="download_workout"),
    path("workouts/<int:pk>/done/", outcomes.done, name="mark_done"),
    path("workouts/<int:pk>/felt/", outcomes.felt, name="rate_workout"),
    path("workouts/<int:pk>/skipped/", outcomes.skipped, name="mark_skipped"),
    path("workouts/<int:pk>/stand-in/", outcomes.stand_in, name="answer_stand_in"),
    path("activities/<int:pk>/workout/", outcomes.what_it_was, name="say_what_it_was"),
]
