from datetime import date

from django.urls import path, register_converter

from leaderboard import views
from leaderboard.daily import audit
from leaderboard.leagues import views as league_views
from leaderboard.seasons import views as season_views


class DateConverter:
    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(DateConverter, "date")

urlpatterns = [
    path("leaderboard", views.pick_leaderboard, name="leaderboards"),
    path("leaderboard/players", views.find_player, name="find_player"),
    path("audit/<str:game>/<date:day>", audit.page, name="audit"),
    path("audit/<str:game>/<date:day>.jsonl", audit.json_lines, name="audit_jsonl"),
    path("audit/<str:game>/<date:day>.csv", audit.spreadsheet, name="audit_csv"),
    path("audit/<str:game>/<date:day>/solution", audit.solution, name="daily_solution"),
    path("audit/<str:game>/<date:day>/robots/<str:level>", audit.robot_game, name="robot_game"),
    path("friends", league_views.friends, name="friends"),
    path("invite/<str:invite>", league_views.invitation, name="invite"),
    path("leagues/<str:league_id>/seasons/<str:id>", season_views.page, name="season"),
    path(
        "leagues/<str:league_id>/seasons/<str:id>/calendar.ics", season_views.calendar, name="season_calendar"
    ),
]
