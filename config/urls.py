from django.urls import include, path

urlpatterns = [
    path("coach/", include("web.coach.urls")),
    path("api/v1/", include("web.api.urls")),
    path("", include("web.mcp.urls")),
    path("", include("web.pages.urls")),
    path("", include("web.health.urls")),
    path("", include("web.operator.urls")),
]
# allauth looks for it here.
handler429 = "web.throttling.too_many"
handler500 = "web.errors.server_error"
