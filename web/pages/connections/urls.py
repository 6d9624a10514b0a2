from django.urls import path, re_path

from web.pages.connections import signing_in, views, webhooks

ONE = r"^connections/(?P<name>oura|whoop|intervals|google)/"

urlpatterns = [
    path("connections/", views.overview, name="connections"),
    re_path(f"{ONE}$", views.connection, name="connection"),
    re_path(f"{ONE}connect/$", signing_in.connect, name="connect"),
    re_path(f"{ONE}callback/$", signing_in.callback, name="connection_callback"),
    re_path(f"{ONE}sync/$", views.sync_now, name="sync_now"),
    re_path(f"{ONE}disconnect/$", views.disconnect, name="disconnect"),
    path("webhooks/oura/", webhooks.oura, name="oura_webhook"),
    path("webhooks/whoop/", webhooks.whoop, name="whoop_webhook"),
]
