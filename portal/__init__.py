"""The pages that draw on everything else: the front page, Live, profiles and a player's own data."""
