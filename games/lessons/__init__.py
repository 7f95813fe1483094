"""A first lesson in each game: the last moves of a deal, each with the rule that it shows."""
