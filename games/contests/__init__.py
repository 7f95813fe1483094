"""Races, matches and tournaments. Each is made of heats: one deal that several play at once."""
