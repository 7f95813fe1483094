"""Tells whoever waits for a race, a match or a round of its start, on any page. It is no part of the API."""
