"""How the apps above learn what happens to a player. Receivers run inside the transaction."""

from django.dispatch import Signal

# With `guest` and `account`. What the guest still owns afterwards is deleted with it.
merging = Signal()
# With `player`, just before it is deleted.
leaving = Signal()
# With `player`, who has been banned, let back in, or marked as a bot.
reclassified = Signal()
