"""An evening of rounds, with one table."""
