from django.urls import path

from web.pages.api_tokens import views

urlpatterns = [
    path("settings/api/", views.tokens, name="api_tokens"),
    path("settings/api/<int:pk>/revoke/", views.revoke, name="revoke_api_token"),
]
