from games.lessons.lesson import Lesson, Step
from games.rules.errors import gettext_noop

LESSON = Lesson(
    game="pyramid",
    layout={
        "p1": "7S",
        "p2": "8C",
        "p3": "3H",
        "p4": "JH",
        "p5": "2S",
        "p6": "4D",
        "p7": "KS",
        "p8": "6H",
        "p9": "7C",
        "p10": "QD",
        "s": "5S JC 6D 9H TC AS",
    },
    rest_to="f1",
    steps=(
        Step(
            "p8+p9",
            gettext_noop(
                "You win by clearing the pyramid. Cards leave in pairs that add up to 13. "
                "Tap the six, then the seven."
            ),
        ),
        Step("p7-f1", gettext_noop("A king is 13 by itself. Tap it.")),
        Step(
            "p4+p5",
            gettext_noop("A card is free when nothing covers it. A jack is 11, so it goes with the two."),
        ),
        Step(
            "p10+s",
            gettext_noop(
                "A queen is 12 and an ace is 1. This ace lies on the stock, whose top card is free too. "
                "Pair them."
            ),
        ),
        Step("draw", gettext_noop("No free cards add up to 13. Tap Draw for the next card.")),
        Step("p6+s", gettext_noop("Four and nine make 13.")),
        Step(
            "p3+w",
            gettext_noop(
                "The ten that you passed lies on the waste, and its top card is free too. "
                "Pair it with the three."
            ),
        ),
        Step("draw draw", gettext_noop("The eight needs a five. Draw until you find one.")),
        Step("p2+s", gettext_noop("There it is. Pair them.")),
        Step(
            "redeal",
            gettext_noop(
                "The seven needs the six, which is buried. Tap Turn over to get the cards back. "
                "You may do so twice in a game."
            ),
        ),
        Step("p1+s", gettext_noop("Take the last pair. Only the pyramid has to be cleared.")),
    ),
    advice=gettext_noop("When a card has two partners, take the one that frees the most cards."),
)
