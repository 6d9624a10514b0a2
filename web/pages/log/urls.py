from django.urls import path

from web.pages.log import chain, hashes, views

urlpatterns = [
    path("log/", views.log, name="log"),
    path("log/<int:pk>/", views.entry, name="entry"),
    path("log/<int:pk>/buttons/", views.buttons, name="entry_buttons"),
    path("log/<int:pk>/what-if/", views.what_if, name="what_if"),
    path("log/check/", chain.check, name="check_log"),
    path("log/hash/", hashes.find, name="find_hash"),
    path("log/export.<slug:extension>", chain.download, name="export_log"),
]
