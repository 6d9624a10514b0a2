from django.urls import path
from django.views.generic import TemplateView

from agents.services.catalogue import INTEGRATIONS
from web.pages.privacy import views

urlpatterns = [
    path("privacy/", views.privacy, name="privacy"),
    path("privacy/consent/", views.consent, name="consent"),
    path("privacy/looks/", views.data_access, name="looks"),
    path("privacy/download/", views.download_everything, name="download_everything"),
    path("privacy/delete-wellness/", views.delete_wellness, name="delete_wellness"),
    path("privacy/close/", views.close_account, name="close_account"),
    # Public, because services ask for their addresses when a site registers.
    path(
        "privacy/policy/",
        TemplateView.as_view(
            template_name="privacy/policy.html", extra_context={"services": INTEGRATIONS.values()}
        ),
        name="privacy_policy",
    ),
    path("terms/", TemplateView.as_view(template_name="privacy/terms.html"), name="terms"),
]
