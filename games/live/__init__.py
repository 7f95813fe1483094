"""The live path: sockets, and how news of a commit reaches them."""
