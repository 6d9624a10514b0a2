from django.urls import path

from web.pages.memory import views

urlpatterns = [
    path("memory/", views.listing, name="memory"),
    path("memory/<int:pk>/", views.correct, name="correct_memory"),
    path("memory/<int:pk>/delete/", views.delete, name="delete_memory"),
]
