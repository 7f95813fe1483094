"""One module for each game, named as the game is, whose `KERNEL` is its subclass of `Kernel`."""
