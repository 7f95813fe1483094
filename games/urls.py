from django.urls import path

from games import views

urlpatterns = [path("games/<str:id>", views.game, name="game")]
