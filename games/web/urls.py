from django.urls import include, path
from django.views.generic import RedirectView, TemplateView

from games.contests.calls.feed import calls
from games.contests.matches import views as matches
from games.contests.races.views import race
from games.lessons.views import lesson
from games.offline import views as offline
from games.rules.registry import GAMES
from games.web import views
from games.web.beside import side_by_side

urlpatterns = [
    path("api/calls", calls),
    path("games/<str:id>", views.game, name="game"),
    path("games/<str:a>/beside/<str:b>", side_by_side, name="side_by_side"),
    path("games/<str:id>/solution", views.solution, name="solution"),
    path("learn/<str:game>", lesson, name="lesson"),
    path("matches/<str:id>", matches.match_page, name="match"),
    path("matches/<str:id>/beside", matches.side_by_side, name="match_side_by_side"),
    path("offline", offline.front, name="offline"),
    path("offline/<str:game>", offline.table, name="offline_table"),
    path("practice", views.practice, name="practice"),
    path("practice/archive", views.archive, name="archive"),
    path("practice/deal/<str:id>", views.shared_deal, name="shared_deal"),
    path("races/<str:id>", race, name="race"),
    path("records", TemplateView.as_view(template_name="games/record.html"), name="records"),
    path("rules", RedirectView.as_view(url=f"/rules/{next(iter(GAMES))}"), name="all_rules"),
    path("rules/<str:game>", views.rules, name="rules"),
    path("", include("games.contests.tournaments.urls")),
]
