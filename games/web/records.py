"""Replays a record that someone has sent."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.access.attempts import STEPS_A_PAGE
from games.rules.documents import decode, read_object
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


def answer_for(line: bytes) -> dict[str, object]:
    try:
        game = read_record(line).end()
    except Refusal as refusal:
        return {"holds": False, "detail": refusal.spoken(_), "code": refusal.code, "index": refusal.index}
    player = read_object(decode(line)).get("player")  # As the audit has it.
    who = player.get("name") if isinstance(player, dict) else None
    moves = ngettext("%(moves)s move", "%(moves)s moves", game.moves) % {"moves": game.moves}
    name = who[:30] if isinstance(who, str) and who.isprintable() else _(game.rules.title)
    detail = f"{name} · {game.placed}/{game.rules.goal} · {moves}"
    return {"holds": True, "detail": detail, "code": None, "index": None}
