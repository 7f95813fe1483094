"""The ASGI application: static files, pages and API, and sockets."""

import os

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kabal_site.settings")
django.setup(set_prefix=False)

# These import models, which needs the set-up above.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from servestatic import ServeStaticASGI  # noqa: E402

from games.live.consumer import Receive, Scope, Send  # noqa: E402
from games.live.hub import hub  # noqa: E402
from kabal_site import proxies, sockets, static_files  # noqa: E402
from kabal_site.handler import BoundedHandler  # noqa: E402

files_and_pages = ServeStaticASGI(
    BoundedHandler(),
    static_files.collected(),
    settings.STATIC_URL,
    immutable_file_test=lambda path, url: True,
)
for folder in static_files.former():
    files_and_pages.add_files(folder, f"/static/{folder.name}/")
router = ProtocolTypeRouter({"http": files_and_pages, "websocket": URLRouter(sockets.routes)})


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    hub.start()  # Daphne has no lifespan events, so the first connection does it.
    proxies.unwrap(scope)
    await router(scope, receive, send)  # type: ignore[arg-type]
