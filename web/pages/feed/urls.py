from django.urls import path

from web.pages.feed import views

urlpatterns = [
    path("plan/feed/", views.manage, name="manage_feed"),
    path("feed/<token>/<int:pk>.ics", views.feed, name="feed"),
]
