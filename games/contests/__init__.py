"""Races: one winnable deal for everyone in a room, at once."""
