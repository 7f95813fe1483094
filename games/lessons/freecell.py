from games.lessons import columns
from games.lessons.lesson import Lesson, Step, foundations
from games.rules.errors import gettext_noop

LESSON = Lesson(
    game="freecell",
    layout={
        "t1": "QD 2H AH",
        "t2": "AS 6H QC",
        "t3": "KC QH JC TH 9S 8H 7S",
        "t4": "KS 2S JD TS 9H",
        "t5": "3H KH KD",
        "t6": "QS JH 8S 7H 6S",
        "t7": "JS TD 5S 4H",
        "t8": "5H 4S 3S",
        **foundations("9D", "TC"),
    },
    steps=(
        Step("t1-f2", columns.GOAL),
        Step("t1-f2", gettext_noop("The two follows the ace. A card that is up never comes down again.")),
        Step(
            "t5-c1",
            gettext_noop(
                "Two kings lie on the three of hearts. Each of the four cells can hold one card: "
                "tap the king to park it."
            ),
        ),
        Step("t5-c2", gettext_noop("Park the other king too.")),
        Step("t5-f2", gettext_noop("Now the three is free. Send it up.")),
        Step(
            "c1-t5",
            gettext_noop("An empty column takes any card. Bring a king down, and its cell is free again."),
        ),
        Step(
            "t2-t5",
            gettext_noop(
                "In the columns, cards go downwards, red on black and black on red. "
                "Drag the black queen onto the red king."
            ),
        ),
        Step(
            "t2-t3",
            gettext_noop("The ace of spades is under the red six. Move the six onto the black seven."),
        ),
        Step(
            "t4:3-t5",
            gettext_noop(
                "Cards in order move together: one card, and one more for each free cell. "
                "Move the red jack onto the queen."
            ),
        ),
        Step("t2-f1 t4-f1", gettext_noop("Send up the ace of spades, and then the two.")),
    ),
    advice=gettext_noop(
        "Keep cells and columns empty when you can: they let you move more cards at once. "
        "Cards that you no longer need go up by themselves."
    ),
)
