from django.urls import path

from portal import player_views, views

urlpatterns = [
    path("", views.home, name="home"),
    path("live", views.live, name="live"),
    path("players/<str:id>", player_views.profile, name="profile"),
    path("games/<str:id>/result", player_views.result, name="result"),
]
