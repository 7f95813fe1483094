"""Texts for the lessons that begin with the ace of hearts, and later put a red jack on a black queen."""

from games.rules.errors import gettext_noop

GOAL = gettext_noop(
    "You win by building each suit from ace to king, on the four foundations. "
    "Tap the ace to start the hearts."
)
BUILDING = gettext_noop(
    "In the columns, cards go downwards, red on black and black on red. "
    "Drag the red jack onto the black queen."
)
TURNING = gettext_noop("A face-down card turns up when you uncover it. Send it up after the ace.")
HIDDEN_FIRST = gettext_noop(
    "Go for the face-down cards first: each one that turns up gives you more to play with."
)
