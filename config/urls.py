from django.urls import include, path

urlpatterns = [path("", include("agents.web.urls"))]
