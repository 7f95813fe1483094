from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.contests import departures, heats
        from games.contests.matches import results
        from games.live import receivers
        from games.models import Attempt
        from games.play import merge
        from games.play.verification import attempts_verified
        from players.models import Player
        from players.signals import clearing, handing_over, leaving, merging

        attempts_verified.connect(heats.close_finished)
        attempts_verified.connect(results.decide_verified)
        leaving.connect(departures.leave_all)
        for owner in (merge, departures):
            handing_over.connect(owner.hand_over_some)
            merging.connect(owner.hand_over_the_rest)
            clearing.connect(owner.clear_some)
        post_save.connect(receivers.attempt_saved, Attempt)
        post_save.connect(receivers.player_changed, Player)
        post_delete.connect(receivers.player_changed, Player)
