from django.apps import AppConfig


class LeaderboardConfig(AppConfig):
    name = "leaderboard"

    def ready(self) -> None:
        from games.verification import attempts_verified
        from leaderboard.results import record_results

        attempts_verified.connect(record_results)
