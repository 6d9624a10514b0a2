from django.urls import path

from web.pages.plan_templates import views

ONE = "library/weeks/<int:pk>/"

urlpatterns = [
    path("library/weeks/", views.templates, name="plan_templates"),
    path(ONE, views.template, name="plan_template"),
    path(f"{ONE}undo/", views.undo, name="undo_plan_template"),
    path(f"{ONE}remove/", views.remove, name="remove_plan_template"),
]
