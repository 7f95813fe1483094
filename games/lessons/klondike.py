from games.lessons import columns
from games.lessons.lesson import Lesson, Step, foundations
from games.rules.errors import gettext_noop

LESSON = Lesson(
    game="klondike",
    layout={
        "t1": "*JD *3H *2H AH",
        "t2": "QC",
        "t3": "KC QH JC TH 9S",
        "t4": "*4S 8H 7S 6H",
        "t5": "*3S KS QD JS TD",
        "t6": "KD QS JH TS 9H 8S 7H 6S 5H",
        "t7": "4H",
        "s": "AS KH 2S 5S",
        **foundations("9D", "TC"),
    },
    steps=(
        Step("t1-f2", columns.GOAL),
        Step("t1-f2", columns.TURNING),
        Step("t1-f2", gettext_noop("The three follows the two.")),
        Step("t1-t2", columns.BUILDING),
        Step(
            "t4:3-t3",
            gettext_noop(
                "Cards in order move together. "
                "Move the red eight onto the black nine, and the rest come along."
            ),
        ),
        Step(
            "t5:4-t1",
            gettext_noop(
                "Only a king may go into an empty column. Move this one there, to free the card under it."
            ),
        ),
        Step("draw", gettext_noop("For more cards, tap the face-down pile: the stock.")),
        Step(
            "w-t3", gettext_noop("You may play the card that you drew. The black five fits on the red six.")
        ),
        Step("draw", gettext_noop("Draw again.")),
        Step("draw draw", gettext_noop("The two has nowhere to go yet. Draw on until you find its ace.")),
        Step("w-f1", gettext_noop("There it is. Send it up.")),
        Step(
            "redeal",
            gettext_noop(
                "Only the top card can be played, so the two is buried. "
                "Tap the empty stock to get the cards back."
            ),
        ),
        Step("draw w-f1", gettext_noop("They come in the same order. Draw the two, and send it up.")),
        Step("draw", gettext_noop("Draw the last card. When nothing is hidden, the rest goes up by itself.")),
    ),
    advice=columns.HIDDEN_FIRST,
)
