from django.urls import path

from web.operator.site import site

urlpatterns = [path("operator/", site.urls)]
