from django.urls import path

from web.pages.train_now import views

urlpatterns = [
    path("train-now/", views.ask, name="train_now"),
    path("train-now/<int:pk>/", views.choice, name="train_now_choice"),
    path("train-now/<int:pk>/adopt/", views.adopt, name="adopt_choice"),
]
