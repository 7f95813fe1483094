"""How the apps above learn what happens to a player. Receivers run inside the transaction."""

from django.dispatch import Signal

# With `guest` and `account`. What the guest still owns afterwards is deleted with it.
merging = Signal()
# With `guest` and `account`, before a merge. A receiver returns sentences on what it would cost.
weighing_merge = Signal()
# With `player`, when its deletion begins, once it is in no table, and just before its row goes.
leaving = Signal()
# With `player`, who has been banned, let back in, or marked as a bot.
reclassified = Signal()

# The steps of a departure, in order, with `player` and `heir`. Each is sent again, in a new transaction,
# while any receiver returns True, so a receiver does a few milliseconds' work at a time.
handing_over = Signal()  # A guest's games go to the heir.
unlisting = Signal()  # The player's places in tables go.
clearing = Signal()  # The games of a player without an heir go.
