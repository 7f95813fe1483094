"""Attempts: starting them, adding to their logs, and verifying them."""
