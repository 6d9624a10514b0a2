from django.urls import path

from web.pages.review import views

urlpatterns = [path("review/", views.review, name="review")]
