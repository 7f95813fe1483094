"""Django's ASGI handler gives each request a new thread and database connection, without bound. This one runs
the same middleware and views in `lanes`, and says "busy" when those are full.
"""

import asyncio
import io
import time
from collections.abc import Iterator
from functools import partial
from typing import Any, cast

from django.core import signals
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpResponseBase, StreamingHttpResponse
from django.urls import set_script_prefix

from games.live.consumer import Receive, Scope
from games.live.sharing import ARRIVED
from games.rules.documents import MAX_BYTES
from kabal_site import busy
from kabal_site.lanes import Busy, Lane, lane_for

# In a scope's extensions: how many bytes the client has yet to take, or None if it has left.
UNSENT = "kabal.unsent"
MOST_UNSENT_BYTES = 256 * 1024
SECONDS_FOR_A_PART = 60


class BoundedHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if (body := await whole_body(receive)) is None:
            return
        lane = lane_for(scope["method"], scope["path"])
        scope = scope | {ARRIVED: time.monotonic()}
        try:
            response = await lane.admit(partial(self.respond, scope, body))
        except Busy:
            response = busy.response_to(scope)
        if isinstance(response, StreamingHttpResponse) and not response.is_async:
            response.streaming_content = self.parts(iter(response), lane, scope)
        await self.send_response(response, send)

    def respond(self, scope: Scope, body: bytes) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request, refusal = self.create_request(scope, io.BytesIO(body))
            return self.get_response(request) if request else cast(HttpResponseBase, refusal)
        finally:
            signals.request_finished.send(sender=type(self))

    async def parts(self, parts: Iterator[bytes], lane: Lane, scope: Scope) -> Any:
        """Each takes its turn among the requests, on any thread, so no cursor may stay open between them."""

        def following() -> bytes | None:
            try:
                return next(parts, None)
            finally:
                signals.request_finished.send(sender=type(self))

        unsent = scope.get("extensions", {}).get(UNSENT, lambda: 0)
        while (part := await lane.go_on(following)) is not None:
            yield part
            async with asyncio.timeout(SECONDS_FOR_A_PART):
                while (unsent() or 0) > MOST_UNSENT_BYTES:  # noqa: ASYNC110 (Daphne has no event for it)
                    await asyncio.sleep(0.05)
            if unsent() is None:
                return


async def whole_body(receive: Receive) -> bytes | None:
    """None if the client has left. Of a body past the limit, enough is kept for Django to refuse it."""
    body: bytes = b""
    while (message := await receive())["type"] == "http.request":
        body = (body + bytes(message.get("body", b"")))[: MAX_BYTES + 1]
        if not message.get("more_body"):
            return body
    return None
