"""One module for each game, with its `MIND`."""
