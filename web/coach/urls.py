from django.urls import path

from web.coach.site import site

urlpatterns = [path("", site.urls)]
