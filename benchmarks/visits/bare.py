"""A Django view that does nothing, with no middleware, for plain Daphne."""

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.urls import re_path

settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"])
urlpatterns = [re_path("", lambda request: HttpResponse("Hello"))]
application = get_asgi_application()
