from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.contests.races import close_finished, withdraw
        from games.play.merge import merge_attempts
        from games.play.verification import attempts_verified
        from players.signals import leaving, merging

        attempts_verified.connect(close_finished)
        leaving.connect(withdraw)
        merging.connect(merge_attempts)
