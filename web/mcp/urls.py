from django.urls import re_path

from web.mcp import views

# With or without the slash, since a redirect would lose a POST.
urlpatterns = [re_path(r"^mcp/?$", views.mcp, name="mcp")]
