"""Replays a record that someone has sent."""

from django.utils.translation import gettext as _

from games.access.attempts import STEPS_A_PAGE
from games.rules.errors import Refusal
from games.rules.record import read_record
from games.rules.view import view


def check_record(data: bytes, start: int) -> dict[str, object]:
    record, end = read_record(data), start + STEPS_A_PAGE
    views, played, fault = [], 0, None
    try:
        for played, game in enumerate(record.steps()):
            if start <= played <= end:
                views.append(view(game))
    except Refusal as refusal:
        fault = {"code": refusal.code, "detail": refusal.spoken(_), "index": refusal.index}
    return {
        "game": record.start.rules.name,
        "options": record.start.rules.options,
        "moves": record.log[start : min(end, played)],
        "times": [],
        "steps": views,
        "next": f"/api/v1/records/check?start={end}" if end < played else None,
        "fault": fault,
    }
