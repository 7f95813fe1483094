"""What a player's table is told. These sockets serve our own pages, and are no part of the API.

Hundreds listen at once, so a reading holds no totals, and every frame is encoded on the reader's thread.
"""

from collections.abc import Collection
from itertools import islice

from django.shortcuts import get_object_or_404
from django.utils import timezone

from games.access.visibility import shown_to_player
from games.contests.schemas import stamp
from games.contests.tournaments import rounds, showing, upkeep
from games.contests.tournaments.feed import pause_for
from games.live import topics
from games.live.consumer import encode
from games.live.feed import Feed, PublicFeedConsumer, Reading
from games.models import Attempt, Round, Tournament
from games.play import presence, snapshots
from games.rules.memory import memory_of

BAR_FIELDS = ("rank", "player", "attempt", "placed", "points", "played", "status")


class DealingFeed(Feed):
    """A round's countdown, and then each listener's own cards, so that no page is loaded at the start."""

    gap = 0.1

    def __init__(self, tournament_id: str, number: int) -> None:
        super().__init__((tournament_id, number))
        self.tournament_id, self.number = tournament_id, number

    def read(self, player_ids: Collection[str]) -> Reading:
        self.reads_for_newcomers = True
        rounds.tend(self.tournament_id)
        round_ = Round.objects.filter(tournament=self.tournament_id, number=self.number).first()
        starts_at = round_.starts_at if round_ and not round_.started else None
        # The crowd comes during the countdown, when there is nothing of anyone's own to read.
        self.reads_for_newcomers = not (starts_at and starts_at > timezone.now())
        shared, frames = encode({"starts_at": stamp(starts_at)}), {}
        if round_ and round_.started:
            own = Attempt.objects.filter(deal=round_.deal_id, ranked=True, player__in=player_ids)
            for each in snapshots.load(list(own.values_list("id", flat=True))).values():
                if not each.game.seq:  # A game that has begun needs its log, which its own page brings.
                    dealt = {"attempt": shown_to_player(each), "memory": memory_of(each.game, [])}
                    frames[each.row.player_id] = encode({"dealt": dealt, "crowd": len(player_ids)})
        followed = [topics.contest(self.tournament_id)]
        return Reading(shared, followed, starts_at, personal=lambda player_id: frames.get(player_id, shared))


class SeatFeed(Feed):
    """The latest round's leaders and closing, the listener's own place, and the next round's countdown."""

    reads_for_newcomers = False

    def __init__(self, tournament_id: str) -> None:
        super().__init__(tournament_id)
        self.tournament_id = tournament_id

    def read(self, player_ids: Collection[str]) -> Reading:
        upkeep.tend(self.tournament_id, player_ids, presence.SOCKET_GAP)
        tournament = get_object_or_404(Tournament, id=self.tournament_id)
        every = list(tournament.rounds.select_related("deal"))
        states = dict(tournament.entrants.values_list("player", "state"))
        latest = next((each for each in reversed(every) if each.started), None)
        coming = next((each for each in every if each.is_next), None)
        field = showing.field_of(latest, states) if latest else {}
        bars = {player_id: {name: row[name] for name in BAR_FIELDS} for player_id, row in field.items()}
        shared = encode(
            {
                "round": latest and showing.round_head(latest),
                "next": coming and {"number": coming.number, "starts_at": stamp(coming.starts_at)},
                "leaders": list(islice(bars.values(), 2)),  # The first has a rival to watch, too.
                "host": tournament.host_id,
                "players": len(bars),
            }
        )
        own = {
            player_id: encode({"you": state, "own": bars.get(player_id)})
            for player_id, state in states.items()
        }
        followed = [topics.contest(tournament.id)]
        self.pause = Feed.pause
        if latest and latest.deal_id and latest.status == "running":
            followed.append(topics.deal(latest.deal_id))
            self.pause = pause_for(len(bars))

        def frame(player_id: str) -> str:
            return f"{shared[:-1]},{own[player_id][1:]}" if player_id in own else shared

        return Reading(shared, followed, upkeep.next_change(every), personal=frame)


class DealingConsumer(PublicFeedConsumer):
    def wanted(self) -> Feed:
        return DealingFeed(self.url_argument("id"), int(self.url_argument("number")))


class SeatConsumer(PublicFeedConsumer):
    def wanted(self) -> Feed:
        return SeatFeed(self.url_argument("id"))
