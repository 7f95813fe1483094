from django.urls import path

from games.contests.tournaments import views

urlpatterns = [
    path("t/<str:code>", views.by_code, {"to": "tournament"}, name="tournament_by_code"),
    path("t/<str:code>/tv", views.by_code, {"to": "projector"}),
    path("tournaments/new", views.new, name="new_tournament"),
    path("tournaments/<str:id>", views.page, {"template": "tournament"}, name="tournament"),
    path("tournaments/<str:id>/projector", views.page, {"template": "projector"}, name="projector"),
    path("tournaments/<str:id>/rounds/<int:number>", views.round_results, name="round"),
    path("tournaments/<str:id>/rounds/<int:number>/table", views.empty_table),
    path("api/tournaments/<str:id>/rounds/<int:number>", views.dealing),
    path("api/tournaments/<str:id>/seat", views.seat),
]
