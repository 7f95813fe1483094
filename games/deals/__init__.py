"""Where deals come from: the dailies, and a pool of winnable spares."""
