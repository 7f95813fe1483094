from games.lessons import columns
from games.lessons.lesson import Lesson, Step, foundations
from games.rules.errors import gettext_noop

LESSON = Lesson(
    game="yukon",
    layout={
        "t1": "*JD *2H AH",
        "t2": "KH QC",
        "t3": "KC QH JC TH 9S",
        "t4": "*QD *AS 8H 3S 6H",
        "t5": "*2S KS 5S 7S",
        "t6": "KD QS JH TS 9H 8S 7H 6S 5H 4S 3H",
        "t7": "JS TD 4H",
        **foundations("9D", "TC"),
    },
    steps=(
        Step("t1-f2", columns.GOAL),
        Step("t1-f2", columns.TURNING),
        Step("t1-t2", columns.BUILDING),
        Step(
            "t4:3-t3",
            gettext_noop(
                "Any face-up card can move, however deep it lies. "
                "Move the red eight onto the black nine: all that is on it comes along."
            ),
        ),
        Step("t4-f1", gettext_noop("That uncovered an ace. Send it up.")),
        Step(
            "t5:3-t1",
            gettext_noop(
                "Only a king may go into an empty column. Move this one there, with all that is on it."
            ),
        ),
        Step("t5-f1", gettext_noop("Send the two up. A card that is up never comes down again.")),
        Step(
            "t3-t1",
            gettext_noop(
                "The three of spades is next, but only an uncovered card can go up. Move the six off it."
            ),
        ),
        Step("t3-f1", gettext_noop("Now the three is free.")),
        Step(
            "t1:2-t3",
            gettext_noop(
                "One card is still trapped: the five of spades. Move the black seven onto the red eight."
            ),
        ),
    ),
    advice=columns.HIDDEN_FIRST,
)
