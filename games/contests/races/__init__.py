"""A room that a host fills and starts."""
