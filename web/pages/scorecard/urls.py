from django.urls import path

from web.pages.scorecard import views

urlpatterns = [
    path("log/<int:pk>/rate/", views.rate, name="rate"),
    path("scorecard/", views.scorecard, name="scorecard"),
]
