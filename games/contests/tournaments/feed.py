"""`/ws/v1/tournaments/{id}?top=N`: the tournament, on connecting and after each change."""

from collections.abc import Collection

from channels.exceptions import DenyConnection

from games.contests.tournaments import entrants, upkeep
from games.contests.tournaments.showing import Sheet
from games.live import topics
from games.live.consumer import encode
from games.live.feed import Feed, PublicFeedConsumer, Reading
from games.play import presence

USUAL_TOP = 10
# While a round runs, frames come less often the more people play it.
PAUSE_A_PLAYER = 0.004
# Those who come meanwhile share a reading. With 500 players it is still well under a slow handshake.
GAP_A_PLAYER = 0.001


def pause_for(players: int) -> float:
    return max(Feed.pause, PAUSE_A_PLAYER * players)


class TournamentFeed(Feed):
    gap = 0.1

    def __init__(self, tournament_id: str, top: int) -> None:
        super().__init__((tournament_id, top))
        self.tournament_id, self.top = tournament_id, top

    def read(self, player_ids: Collection[str]) -> Reading:
        upkeep.tend(self.tournament_id, player_ids, presence.SOCKET_GAP)
        sheet = Sheet(self.tournament_id, self.top)
        running = sheet.running_deals
        self.pause = pause_for(len(sheet.table) * len(running))
        self.gap = max(TournamentFeed.gap, GAP_A_PLAYER * len(sheet.table))

        def frame(player_id: str = "") -> str:
            return encode({"type": "tournament"} | sheet.shown(player_id))

        followed = [topics.contest(self.tournament_id), *map(topics.deal, running)]
        followed += map(topics.player, sheet.table)
        # Here, since the event loop has moves to answer.
        shared, frames = frame(), {each: frame(each) for each in player_ids if each in sheet.states}
        due = upkeep.next_change(sheet.rounds)
        return Reading(shared, followed, due, personal=lambda player_id: frames.get(player_id, shared))


class TournamentConsumer(PublicFeedConsumer):
    def wanted(self) -> Feed:
        top = self.handshake().GET.get("top", str(USUAL_TOP))
        if not (top.isascii() and top.isdigit() and len(top) <= 3 and int(top) <= entrants.MOST):
            raise DenyConnection
        return TournamentFeed(self.url_argument("id"), int(top))
