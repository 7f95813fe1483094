"""`/metrics`, for whoever holds KABAL_METRICS_TOKEN."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games.coaching import analyses, reviews
from games.deals import dailies
from games.models import Attempt, Deal
from games.play import in_progress
from players.middleware import Handler
from players.problems import not_found

RESPONSES = Counter("kabal_http_responses", "Replies from pages and the API.", ["status"])


def count_responses(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        RESPONSES.labels(response.status_code).inc()
        return response

    return middleware


class Backlogs(Collector):
    """The same on every process, and the way to see that the worker is alive."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        rows = {
            "games_in_play": ("Games that moved in the last three minutes.", in_progress.in_play()),
            "games_unverified": (
                "Ended games without a verdict.",
                Attempt.objects.filter(ended=True, verified=None),
            ),
            "analyses_waiting": ("Analyses asked for.", analyses.WAITING.all()),
            "reviews_waiting": ("Reviews asked for.", reviews.WAITING.all()),
            "dailies_tomorrow": (
                "Dailies picked.",
                Deal.objects.filter(date=dailies.today() + timedelta(days=1)),
            ),
        }
        try:
            gauges = [
                GaugeMetricFamily(f"kabal_{name}", text, found.count())
                for name, (text, found) in rows.items()
            ]
        except DatabaseError:
            gauges = []
        yield from gauges
        yield GaugeMetricFamily("kabal_database_up", "Whether the database answers.", bool(gauges))


def page(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    if not (settings.METRICS_TOKEN and constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}")):
        raise not_found()
    site = CollectorRegistry()
    site.register(Backlogs())
    return HttpResponse(generate_latest() + generate_latest(site), content_type=CONTENT_TYPE_LATEST)
