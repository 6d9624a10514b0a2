from django.urls import path

from web.pages.backtest import views

urlpatterns = [
    path("backtest/", views.history_tested, name="backtest"),
]
