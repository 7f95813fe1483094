"""What the commands share, and the bots."""
