from django.urls import path

from web.pages.activities import recordings, striking, trimming, views

urlpatterns = [
    path("activities/", views.activities, name="activities"),
    path("activities/new/", views.add_activity, name="add_activity"),
    path("activities/<int:pk>/", views.activity, name="activity"),
    path("activities/<int:pk>/edit/", views.edit_activity, name="edit_activity"),
    path("activities/<int:pk>/delete/", views.delete_activity, name="delete_activity"),
    path("activities/<int:pk>/merge/<int:other>/", recordings.merge, name="merge_activities"),
    path("activities/<int:pk>/trim/", trimming.trim, name="trim_activity"),
    path("activities/<int:pk>/count/", trimming.count, name="count_part"),
    path("activities/<int:pk>/strike/", striking.strike, name="strike_effort"),
    path("activities/<int:pk>/put-back/", striking.put_back, name="put_back_effort"),
    path("recordings/<int:pk>/match/", recordings.answer_match, name="answer_match"),
    path("recordings/<int:pk>/use/", recordings.choose, name="choose_recording"),
    path("recordings/<int:pk>/split/", recordings.split, name="split_recording"),
]
