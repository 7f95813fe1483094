from games.lessons.lesson import Lesson, Step
from games.rules.errors import gettext_noop

ROWS = {
    "a": "2D 3D 4D 5D 6D 7D 8D 9D TD -- JD KD 2S",
    "b": "-- 3H 4H 5H 6H 7H 8H 9H TH JH -- QS KH",
    "c": "-- 3S 4S 5S 6S 7S 8S 9S TS 2H KC QD JC",
    "d": "2C 3C 4C 5C 6C 7C 8C 9C TC QC KS QH JS",
}

LESSON = Lesson(
    game="orkenvandring",
    layout={
        f"{row}{column}": card
        for row, cards in ROWS.items()
        for column, card in enumerate(cards.split(), 1)
        if card != "--"
    },
    seed="lesson-0",
    steps=(
        Step(
            "a11-a10",
            gettext_noop(
                "You win when each row runs from two to king in one suit. Tap the gap after the ten: "
                "it fetches the next card in that suit."
            ),
        ),
        Step("c12-a11", gettext_noop("The jack left a new gap behind. Tap it to fetch the queen.")),
        Step(
            "c10-b1",
            gettext_noop(
                "A row starts with any two, so you choose its suit. This row is full of hearts: "
                "tap its first gap, then the two of hearts."
            ),
        ),
        Step("a13-c1", gettext_noop("Choose spades for this row.")),
        Step(
            "d12-b11",
            gettext_noop(
                "Nothing follows a king, so a gap after a king is dead. The gap after the jack is alive: "
                "fill it."
            ),
        ),
        Step("d13-c10", gettext_noop("One gap can still take a card.")),
        Step(
            "redeal",
            gettext_noop(
                "Every gap is dead. Tap Redeal: what you have built stays, and the rest is shuffled. "
                "You may do so three times in a game."
            ),
        ),
        Step(
            "d12-b12 c12-c11 d13-c12 d11-d10 b13-d11 c13-d12",
            gettext_noop(
                "Now there is a gap after each run. Fill the gaps until every row ends with its king."
            ),
        ),
    ),
    advice=gettext_noop(
        "Before you move a card, look at the gap that it will leave. After a king, it is dead."
    ),
)
