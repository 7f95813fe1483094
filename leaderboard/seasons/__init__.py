"""A league's own competitions: each has its days, one table and a winner."""
