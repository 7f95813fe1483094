"""The rules of every game: pure functions over frozen values, with no Django, clock or screen."""
