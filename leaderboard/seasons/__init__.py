"""Results over time: points and ratings."""
