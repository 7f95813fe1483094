"""What a player is told when a game ends."""
