"""Results over weeks, months and all time: points and ratings."""
