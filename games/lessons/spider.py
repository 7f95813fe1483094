from games.lessons.lesson import Lesson, Step
from games.rules.cards import RANKS
from games.rules.errors import gettext_noop

LESSON = Lesson(
    game="spider",
    layout={
        "t1": "KS",
        "t2": "*TS QS",
        "t3": "TH 9H",
        "t4": "*5S 8S 7S",
        "t5": "3S",
        "t6": "KH QH",
        "t7": "*8H 2H",
        "t8": "6H",
        "t9": "4H",
        "t10": "2S",
        "s": "AH 3H 5H 7H JH AS 4S 6S 9S JS",
        **{f"f{n}": " ".join(rank + suit for rank in reversed(RANKS)) for n, suit in enumerate("SHSHSH", 1)},
    },
    steps=(
        Step(
            "t2-t1",
            gettext_noop(
                "You win by building runs from king down to ace in one suit. Two are left. "
                "Tap the queen to put it on its king."
            ),
        ),
        Step(
            "t10-t5", gettext_noop("A card goes on a card that is one higher. Drag the two onto the three.")
        ),
        Step(
            "t4:2-t3",
            gettext_noop(
                "Any suit will do, if it frees a face-down card. Move the eight onto the red nine: "
                "the seven comes along."
            ),
        ),
        Step(
            "t7-t10",
            gettext_noop(
                "An empty column takes any card, and must be filled before you get new cards. "
                "Move the two there."
            ),
        ),
        Step("draw", gettext_noop("Tap the face-down pile, the stock. It deals one card onto every column.")),
        Step("t2:2-t1", gettext_noop("A lucky deal! Move the ten of spades onto its jack.")),
        Step(
            "t3:3-t1",
            gettext_noop("Cards move together only if they are of one suit. Take the spades off the hearts."),
        ),
        Step("t4:2-t1 t5:3-t1", gettext_noop("Go on down to the ace.")),
        Step(
            "t3:2-t6 t7:2-t6 t8:2-t6 t9:2-t6 t10:2-t6",
            gettext_noop("A whole run leaves the table by itself. Now build the hearts in the same way."),
        ),
    ),
    advice=gettext_noop("Build in one suit when you can, and deal new cards only when you are stuck."),
)
