from django.urls import path

from web.pages.today import views

urlpatterns = [
    path("", views.today, name="today"),
]
