from django.urls import path

from web.pages.joining import views

urlpatterns = [
    path("invitations/", views.invitations, name="invitations"),
    path("join/<token>/", views.join, name="join"),
    path("welcome/", views.welcome, name="welcome"),
]
