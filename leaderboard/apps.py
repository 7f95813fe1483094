from django.apps import AppConfig


class LeaderboardConfig(AppConfig):
    name = "leaderboard"

    def ready(self) -> None:
        from games.access.visibility import asking_if_mates
        from games.play.merge import attempts_merged
        from games.play.verification import attempts_verified
        from leaderboard import departures
        from leaderboard.daily import results
        from leaderboard.leagues import membership, replays
        from leaderboard.periods import changes
        from leaderboard.seasons import crowning
        from players import signals

        attempts_verified.connect(results.record_results)
        attempts_verified.connect(changes.note_late_results)
        attempts_merged.connect(departures.merge_results)
        signals.reclassified.connect(results.refile)
        signals.reclassified.connect(membership.depose)
        signals.unlisting.connect(departures.unlist_some)
        signals.leaving.connect(membership.leave_all)
        signals.merging.connect(membership.merge)
        signals.merging.connect(crowning.merge)
        asking_if_mates.connect(replays.are_mates)
