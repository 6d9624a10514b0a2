from django.urls import path
from django.views.generic import TemplateView

from agents.web.views import privacy

urlpatterns = [
    path("privacy/", privacy.privacy, name="privacy"),
    path("privacy/consent/", privacy.consent, name="consent"),
    path("privacy/looks/", privacy.looks, name="looks"),
    path("privacy/download/", privacy.download_everything, name="download_everything"),
    path("privacy/delete-wellness/", privacy.delete_wellness, name="delete_wellness"),
    path("privacy/close/", privacy.close_account, name="close_account"),
    # Public, because services ask for their addresses when a site registers.
    path(
        "privacy/policy/",
        TemplateView.as_view(template_name="privacy/policy.html"),
        name="privacy_policy",
    ),
    path("terms/", TemplateView.as_view(template_name="privacy/terms.html"), name="terms"),
]
