from django.urls import path

from web.pages.ability import views

urlpatterns = [
    path("ability/", views.ability, name="ability"),
]
