from django.urls import path

from web.pages.imports import plans, views

urlpatterns = [
    path("import/", views.upload, name="upload"),
    path("import/plan/", plans.preview, name="import_plan"),
    path("import/<int:pk>/", views.report, name="import_report"),
    path("import/<int:pk>/undo/", views.undo, name="undo_import"),
]
