from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.contests.races import close_finished, withdraw
        from games.live import receivers
        from games.models import Attempt
        from games.play.merge import merge_attempts
        from games.play.verification import attempts_verified
        from players.models import Player
        from players.signals import leaving, merging

        attempts_verified.connect(close_finished)
        leaving.connect(withdraw)
        merging.connect(merge_attempts)
        post_save.connect(receivers.attempt_saved, Attempt)
        post_save.connect(receivers.player_changed, Player)
        post_delete.connect(receivers.player_changed, Player)
