"""Leagues: tables among people who know each other."""
