"""Playing on in imagined worlds. A card stays blank until it is turned or dealt, so no search can peek."""

from games.robots.minds.spider_judgement import Judgement, phase_of, shows_blank
from games.robots.minds.spider_search import STOP, Tree, search
from games.rules.spider import COLUMNS
from games.solver.compiled import Array, compiled, wide
from games.solver.kernels.spider_positions import (
    BLANK,
    BREAKS,
    DEAL,
    FACE_SHIFT,
    FLOOR,
    NUMBER,
    ON_TABLE,
    ROWS,
    SUMS,
    TOPS,
    clear_finished,
    copy,
    deal_row,
    hash_of_run,
    is_won,
    lay,
    move_run,
)
from games.solver.kernels.spider_stages import cheapest_fill


@compiled
def show_tops(state: Array, faces: Array) -> None:
    """Lays each blank top card anew. `faces` is a world: the face of each card, by its number."""
    for column in range(COLUMNS):
        while state[TOPS + column] >> FACE_SHIFT == BLANK:
            number = wide(state[TOPS + column]) & NUMBER
            state[TOPS + column] = state[number]
            state[BREAKS + column] -= state[number] != FLOOR
            state[SUMS + column] -= hash_of_run(BLANK, 1)
            state[ON_TABLE] -= 1
            lay(state, wide(faces[number]) << FACE_SHIFT | number, column)
            clear_finished(state, column)


@compiled
def play_on(
    states: Array,
    worlds: Array,
    rows: int,
    tree: Tree,
    judgements: tuple[Judgement, ...],
    costs: Array,
) -> None:
    """Plays each state in its world until it would deal with only `rows` left, or the game is over."""
    for world in range(len(states)):
        state, faces = states[world], worlds[world]
        while True:
            show_tops(state, faces)
            judgement = judgements[phase_of(state)]
            best, _ = search(tree, state, judgement)
            copy(tree.states[best], state)
            if shows_blank(state) or (best and not state[ROWS] and not is_won(state)):
                continue
            if state[ROWS] <= rows:
                costs[world] = tree.nodes[best, STOP]
                break
            while not shows_blank(state):
                fill = cheapest_fill(state, judgement.prices, tree.children, tree.scratch)
                if fill == DEAL:
                    deal_row(state)
                    break
                move_run(state, fill)
