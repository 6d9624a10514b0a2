from django.urls import path

from web.pages.coaches import views

urlpatterns = [
    path("settings/coaches/", views.coaches, name="coaches"),
    path("settings/coaches/<int:pk>/share/", views.share, name="share_with_coach"),
    path("settings/coaches/<int:pk>/revoke/", views.revoke, name="revoke_coach"),
    path("coaching/join/<token>/", views.invitation, name="coach_invitation"),
    path("coaching/<int:pk>/withdraw/", views.withdraw, name="withdraw_coach_invitation"),
]
