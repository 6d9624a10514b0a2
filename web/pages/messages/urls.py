from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.generic import TemplateView

from web.pages.messages import views

# Not a static file, because a service worker's scope is the folder that it is served from.
service_worker = TemplateView.as_view(
    template_name="messages/service-worker.js", content_type="text/javascript"
)


urlpatterns = [
    path("settings/messages/", views.choices, name="messages"),
    path("settings/messages/test/", views.send_test, name="test_message"),
    path("settings/messages/disconnect/", views.forget_channel, name="forget_channel"),
    path("settings/messages/push/", views.add_device, name="add_device"),
    path("settings/messages/push/remove/", views.remove_device, name="remove_device"),
    path("settings/messages/ntfy/", views.connect_ntfy, name="connect_ntfy"),
    path("settings/messages/slack/", views.connect_slack, name="connect_slack"),
    path("settings/messages/sms/", views.send_code, name="send_sms_code"),
    path("settings/messages/sms/confirm/", views.confirm_number, name="confirm_number"),
    path("service-worker.js", never_cache(service_worker), name="service_worker"),
]
