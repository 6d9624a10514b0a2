from django.urls import path

from web.pages.answers import actions, questions, views

urlpatterns = [
    path("workouts/<int:pk>/take-advice/", views.take_advice, name="take_advice"),
    path("changes/<int:pk>/", views.answer, name="answer"),
    path("changes/<int:pk>/why/", views.veto_reason, name="veto_reason"),
    path("questions/<int:pk>/", questions.answer, name="answer_question"),
    path("question/<token>/", questions.answer_link, name="question_link"),
    path("answer/<token>/", views.answer_link, name="answer_link"),
    path("actions/<int:pk>/", actions.answer, name="answer_action"),
]
