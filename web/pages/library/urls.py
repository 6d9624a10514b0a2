from django.urls import path

from web.pages.library import views

ONE = "library/<int:pk>/"

urlpatterns = [
    path("library/", views.yours, name="library"),
    path("library/built-in/", views.built_in, name="built_in_library"),
    path("library/new/", views.add, name="add_own_workout"),
    path("library/preview/", views.preview, name="preview_steps"),
    path("library/choosing/", views.let_soigneur_choose, name="choose_from_library"),
    path(ONE, views.workout, name="own_workout"),
    path(f"{ONE}edit/", views.edit, name="edit_own_workout"),
    path(f"{ONE}remove/", views.remove, name="remove_own_workout"),
    path(f"{ONE}plan/", views.put_on_day, name="plan_own_workout"),
    path(f"{ONE}download/<slug:fmt>/", views.download, name="download_own_workout"),
]
