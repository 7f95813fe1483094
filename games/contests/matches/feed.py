"""`/ws/v1/matches/{id}`: the match, on connecting and after each change."""

from collections.abc import Collection

from games.contests.matches import showing, upkeep
from games.live import topics
from games.live.consumer import encode
from games.live.feed import Feed, PublicFeedConsumer, Reading


class MatchFeed(Feed):
    def __init__(self, match_id: str) -> None:
        super().__init__(match_id)
        self.match_id = match_id

    def read(self, player_ids: Collection[str]) -> Reading:
        match = upkeep.load(self.match_id)
        if upkeep.tend(match, player_ids):
            match = upkeep.load(self.match_id)
        frame = {"type": "match"} | showing.shown(match)
        followed = [topics.contest(match.id)]
        followed += [topics.contest(frame["rematch"])] if frame["rematch"] else []
        followed += [topics.deal(match.deal_id)] if match.deal_id else []
        return Reading(
            encode(frame),
            followed,
            upkeep.next_change(match),
            personal=lambda player_id: encode(showing.for_player(frame, player_id)),
        )


class MatchConsumer(PublicFeedConsumer):
    def wanted(self) -> Feed:
        return MatchFeed(self.url_argument("id"))
