"""`/ws/calls`, and `/api/calls` for a tab that cannot open it. Neither counts as being at the table."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.contests.calls.waits import Wait, frame, waits_of
from games.live import topics
from games.live.consumer import encode
from games.live.feed import Feed, PublicFeedConsumer, Reading

# Without Redis, the worker cannot tell anyone what it has started.
LOOK_AGAIN = timedelta(seconds=1)


class CallFeed(Feed):
    """One for all who listen in this process, so a round of 500 is read once."""

    pause, gap = 0.5, 0.25

    def read(self, player_ids: Collection[str]) -> Reading:
        waits = waits_of(player_ids)
        every = {wait for own in waits.values() for wait in own}
        return Reading(
            encode(frame(())),
            {topics.contest(wait.id) for wait in every},
            min(filter(None, map(_due, every)), default=None),
            personal=lambda player_id: encode(frame(waits.get(player_id, ()))),
        )


def _due(wait: Wait) -> datetime | None:
    if wait.starts_at:
        return wait.starts_at
    return timezone.now() + LOOK_AGAIN if wait.kind == "match" and not wait.attempt_id else None


class CallConsumer(PublicFeedConsumer):
    def wanted(self) -> Feed:
        return CallFeed()


@require_safe
@never_cache
def calls(request: HttpRequest) -> HttpResponse:
    player_id = request.user.pk or ""
    return JsonResponse(frame(waits_of([player_id])[player_id]))
