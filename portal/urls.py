from django.urls import path

from portal import views

urlpatterns = [
    path("", views.home, name="home"),
    path("live", views.live, name="live"),
    path("players/<str:id>", views.profile, name="profile"),
    path("games/<str:id>/result", views.result, name="result"),
]
