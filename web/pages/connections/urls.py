from django.urls import path, re_path

from agents.services.catalogue import INTEGRATIONS
from web.pages.connections import calendars, signing_in, start, views

NAME = f"(?P<name>{'|'.join(INTEGRATIONS)})"
ONE = f"^connections/{NAME}/"

urlpatterns = [
    path("connections/", views.overview, name="connections"),
    path("connections/start/", start.start, name="start_connecting"),
    path("connections/calendar/remove/", calendars.remove_calendar, name="remove_calendar"),
    re_path(f"{ONE}$", views.connection, name="connection"),
    re_path(f"{ONE}connect/$", signing_in.connect, name="connect"),
    re_path(f"{ONE}callback/$", signing_in.callback, name="connection_callback"),
    re_path(f"{ONE}sync/$", views.sync_now, name="sync_now"),
    re_path(f"{ONE}disconnect/$", views.disconnect, name="disconnect"),
    re_path(f"^webhooks/{NAME}/$", views.webhook, name="webhook"),
]
