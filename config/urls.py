from django.urls import include, path

urlpatterns = [
    path("coach/", include("agents.staff.coach.urls")),
    path("api/v1/", include("agents.api.urls")),
    path("", include("agents.web.urls")),
    path("", include("agents.staff.operator.urls")),
]
# allauth looks for it here.
handler429 = "agents.web.throttling.too_many"
handler500 = "agents.web.views.outage.server_error"
