"""The robots, and the grades that they give deals. Unlike the rest of the package, this needs no solver."""

from enum import StrEnum


class Level(StrEnum):
    """From the weakest."""

    NOVICE = "novice"
    CLUB = "club"
    MASTER = "master"


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


# A deal's grade names the weakest robot that wins it.
GRADE_OF = dict(zip(Level, Grade, strict=True))
