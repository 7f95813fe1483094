from allauth.account import views as allauth
from django.urls import path, re_path
from django.views.generic import RedirectView

from players import device_views, views

# allauth looks these names up. Only the two pages that its emails link to are its own views.
urlpatterns = [
    path("settings", views.preferences, name="settings"),
    path("devices", device_views.show_code, name="show_code"),
    path("continue", device_views.take_code, name="take_code"),
    path("sign-in", views.entrance, {"template": "players/sign_in.html"}, name="account_login"),
    path("sign-up", views.entrance, {"template": "players/sign_up.html"}, name="account_signup"),
    path("recover", views.entrance, {"template": "players/recover.html"}, name="account_reset_password"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)$",
        views.sparing_guests(allauth.confirm_email),
        name="account_confirm_email",
    ),
    re_path(
        r"^recover/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)$",
        views.sparing_guests(allauth.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
    path("recovered", RedirectView.as_view(url="/sign-in"), name="account_reset_password_from_key_done"),
]
