"""`/ws/v1/races/{id}`: the race, on connecting and after each change."""

from collections.abc import Collection

from django.shortcuts import get_object_or_404

from games.contests.races import showing, upkeep
from games.live import topics
from games.live.consumer import encode
from games.live.feed import Feed, PublicFeedConsumer, Reading
from games.models import Race


class RaceFeed(Feed):
    def __init__(self, race_id: str) -> None:
        super().__init__(race_id)
        self.race_id = race_id

    def read(self, player_ids: Collection[str]) -> Reading:
        race = get_object_or_404(Race.objects.select_related("deal"), id=self.race_id)
        due = upkeep.keep_up(race, player_ids)
        shown = showing.shown(race.id)
        followed = [
            topics.contest(race.id),
            *(topics.player(row["player"]["id"]) for row in shown["standings"]),
        ]
        if shown["rematch_waiting"]:
            followed.append(topics.contest(shown["rematch"]))
        if race.deal_id:
            followed.append(topics.deal(race.deal_id))
        return Reading(encode({"type": "race"} | shown), followed, due)


class RaceConsumer(PublicFeedConsumer):
    def wanted(self) -> Feed:
        return RaceFeed(self.url_argument("id"))
