from django.urls import path

from web.pages.plan import check, views

urlpatterns = [
    path("plan/", views.week, name="plan"),
    path("plan/month/", views.month, name="plan_month"),
    path("plan/check/", check.check, name="check_plan"),
    path("plan/priority/", views.priority_week, name="priority_week"),
]
