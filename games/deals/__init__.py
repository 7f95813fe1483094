"""Where deals come from: the dailies, and a pool of spares."""
