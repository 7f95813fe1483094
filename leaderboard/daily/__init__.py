"""One daily's results: their order, their table, and how to check them."""
