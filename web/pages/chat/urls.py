from django.urls import path

from web.pages.chat import views

urlpatterns = [
    path("chat/", views.chat, name="chat"),
    path("chat/clear/", views.clear, name="clear_chat"),
    path("chat/<int:pk>/", views.turn, name="turn"),
]
