from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from kabal_site import diagnoses, metrics, reference, views
from kabal_site.api import api
from kabal_site.installed import views as installed
from players.views import staff_entrance

admin.site.site_header = admin.site.site_title = "Kabal"
admin.site.unregister([EmailAddress, Group])

urlpatterns = [
    # The site's own page is throttled, and Django's is not.
    path("admin/login/", staff_entrance),
    path("admin/", admin.site.urls),
    path("", include("portal.urls")),
    path("", include("leaderboard.urls")),
    path("", include("games.web.urls")),
    path("", include("players.urls")),
    path("api", reference.page, name="api_reference"),
    path("api/v1/", api.urls),
    path("healthz", views.healthz),
    re_path("^ws/", diagnoses.socket_without_upgrade),
    path("metrics", metrics.page),
    # A forged switch of language harms nobody, and a token would set a cookie for every visitor.
    path("language", csrf_exempt(set_language), name="language"),
    path("translations/<str:version>/<str:language>.js", views.translations, name="translations"),
    path("manifest.webmanifest", installed.manifest, name="manifest"),
    # A worker reaches no further up than its own address.
    path("service-worker.<str:language>.js", installed.service_worker, name="service_worker"),
    path("kept/<str:version>/<str:language>.json", installed.kept, name="kept"),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.page_not_found
handler500 = views.server_error
