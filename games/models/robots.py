from django.db import models

from games.models.attempts import Deal


class RobotGame(models.Model):
    """How a robot played a deal when it was graded. It is no attempt, so no table or list can hold it.

    A daily has all three. Any other graded deal has those up to the weakest that won.
    """

    pk = models.CompositePrimaryKey("deal_id", "level")
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="robot_games", db_index=False)
    level = models.CharField(max_length=8)
    log = models.TextField(blank=True, help_text="Its plays, with no `resign`. As secret as the seed.")

    def __str__(self) -> str:
        return f"The {self.level}'s game on deal {self.deal_id}"
