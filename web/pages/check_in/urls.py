from django.urls import path

from web.pages.check_in import views

urlpatterns = [
    path("check-in/", views.check_in, name="check_in"),
    path("check-in/mistake/", views.withdraw, name="withdraw_symptom"),
]
