from django.urls import path

from web.pages.fitness import views

urlpatterns = [
    path("fitness/", views.fitness, name="fitness"),
]
