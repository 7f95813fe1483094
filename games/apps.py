from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.merging import merge_attempts
        from games.races.rooms import close_finished, withdraw
        from games.verification import attempts_verified
        from players.signals import leaving, merging

        attempts_verified.connect(close_finished)
        leaving.connect(withdraw)
        merging.connect(merge_attempts)
