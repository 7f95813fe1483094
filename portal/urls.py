from django.urls import path, re_path

import leaderboard.urls  # noqa: F401  It registers the converter for dates.
from portal import player_views, views
from portal.endings.views import result
from portal.fresh import polling

urlpatterns = [
    path("", views.home, name="home"),
    path("api/page/<str:token>", polling.changed_parts),
    path("live", views.live, name="live"),
    path("live/replay", views.replay, name="live_replay"),
    re_path(r"^live/rounds/(?P<id>[0-9]{1,9})$", views.live_round, name="live_round"),
    path("leaderboard/<str:game>/<date:day>", views.leaderboard, name="leaderboard"),
    path("leagues/<str:id>", views.league, name="league"),
    path("players/<str:id>", player_views.profile, name="profile"),
    path("games/<str:id>/result", result, name="result"),
]
