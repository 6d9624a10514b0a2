from django.urls import path

from web.pages.imports import views

urlpatterns = [
    path("import/", views.upload, name="upload"),
    path("import/<int:pk>/", views.report, name="import_report"),
    path("import/<int:pk>/undo/", views.undo, name="undo_import"),
]
