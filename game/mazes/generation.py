"""Mazes from a size, a seed and a generator's name. A maze of W x H cells is (2W+1) x (2H+1) tiles."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from game.files import InputError, unknown
from game.kernels import Bytes
from game.mazes.carvers import division, rows, trees, walks
from game.mazes.carvers.braid import add_loops
from game.mazes.carvers.rock import OPEN, solid_rock
from game.nav.board import Board, check_size
from game.nav.given import real, whole
from game.nav.trace import (
    ADVANCE,
    BEGIN,
    JOIN,
    JUMP,
    MAX_TRACED_TILES,
    NO_TAPE,
    RETREAT,
    WANDER,
    Tape,
    Trace,
    blank_tape,
)
from game.rng import Rng, Stream, fresh_seed

# A random walk needs about the square of a side to cross it, and far more steps than there are cells to see them all.
MAX_WALKED_SIDE = 10_000
MAX_WALKED_CELLS = 4_000_000


class Generator(NamedTuple):
    title: str
    carve: Callable[[Bytes, int, int, int, Stream, Tape], None]
    summary: str
    captions: Mapping[int, str]  # what each verb of its trace means
    trail: str = ""  # what the tiles that it is still working on are
    random_walk: bool = False


GENERATORS = {
    "backtracker": Generator(
        "Backtracker",
        walks.backtracker,
        "Digs on until it is stuck, then backs up. Long, winding corridors.",
        {
            BEGIN: "Starts in a random cell",
            ADVANCE: "Digs into an uncut neighbour and pushes it on the stack",
            RETREAT: "Backtracks: no uncut neighbour was left, so it pops the stack",
        },
        "Stack",
    ),
    "prim": Generator(
        "Prim",
        trees.prim,
        "Grows outward from one cell. Many short dead ends.",
        {BEGIN: "Starts in a random cell", ADVANCE: "Joins a random frontier cell to the maze"},
    ),
    "kruskal": Generator(
        "Kruskal",
        trees.kruskal,
        "Opens walls in random order, unless that would make a loop.",
        {
            BEGIN: "Opens the only cell",
            ADVANCE: "Opens a wall between two separate regions",
            RETREAT: "Keeps a wall: its two sides are connected already",
        },
    ),
    "wilson": Generator(
        "Wilson",
        walks.wilson,
        "Adds random walks with their loops erased. Every maze is equally likely.",
        {
            BEGIN: "Opens one random cell for the first walk to find",
            JUMP: "Starts a walk from the next uncut cell",
            WANDER: "Walks at random until it meets the maze",
            RETREAT: "Crossed its own walk, so it erases the loop",
            JOIN: "Met the maze: the whole walk is carved",
        },
        "Walk",
        random_walk=True,
    ),
    "aldous-broder": Generator(
        "Aldous-Broder",
        walks.aldous_broder,
        "One random walk until it has been everywhere. Unbiased, and slow.",
        {
            BEGIN: "Starts in a random cell",
            ADVANCE: "Enters a cell for the first time, and opens the way in",
            WANDER: "Wanders through cells that are cut already",
        },
        random_walk=True,
    ),
    "origin-shift": Generator(
        "Origin Shift",
        walks.origin_shift,
        "Turns one wall at a time, as the Clockworks do. The maze is perfect at every step.",
        {
            BEGIN: "Starts with a plain perfect maze, in which every way leads to the origin",
            ADVANCE: "The origin steps through a wall, and its new cell's old way out is shut",
            WANDER: "The origin steps along a passage, so no wall changes",
        },
        "Unvisited",
        random_walk=True,
    ),
    "eller": Generator(
        "Eller",
        rows.eller,
        "Works row by row, remembering only which cells are connected.",
        {
            BEGIN: "Starts a row",
            JOIN: "Joins two neighbours that were not yet connected",
            WANDER: "Leaves the wall between two neighbours",
            ADVANCE: "Digs down: every connected set needs a way into the next row",
        },
        "Row",
    ),
    "hunt-and-kill": Generator(
        "Hunt-and-kill",
        walks.hunt_and_kill,
        "Digs on until it is stuck, then hunts for a new start. Few dead ends.",
        {
            BEGIN: "Starts in the corner",
            ADVANCE: "Digs into an uncut neighbour",
            JUMP: "Was stuck, so it hunts down the first uncut cell and joins it",
        },
    ),
    "growing-tree": Generator(
        "Growing tree",
        trees.growing_tree,
        "Grows mostly from its newest cell, sometimes from any. Between the backtracker and Prim.",
        {
            BEGIN: "Starts in a random cell",
            ADVANCE: "Grows from the last cell on its list",
            JUMP: "Grows from a random cell on its list",
            RETREAT: "Drops a cell that has no uncut neighbour",
        },
        "Growing",
    ),
    "division": Generator(
        "Recursive division",
        division.division,
        "Splits rooms with walls that have one door. Long, straight walls.",
        {BEGIN: "Starts with one empty room", ADVANCE: "Splits a room with a wall, leaving one door"},
    ),
    "sidewinder": Generator(
        "Sidewinder",
        rows.sidewinder,
        "Cuts runs eastward, each with one way north. The top row is one corridor.",
        {BEGIN: "Starts a run", ADVANCE: "Extends the run east", JOIN: "Ends the run with one way north"},
        "Run",
    ),
    "binary-tree": Generator(
        "Binary tree",
        rows.binary_tree,
        "Opens each cell north or west on a coin toss. A strong diagonal grain.",
        {BEGIN: "Starts in the corner", ADVANCE: "Opens the cell to the west", JOIN: "Opens the cell to the north"},
    ),
}


def generator_name(name: str) -> str:
    """The key in GENERATORS for a name as somebody typed it."""
    key = str(name).strip().lower().replace("_", "-").replace(" ", "-").removeprefix("recursive-")
    if key not in GENERATORS:
        raise InputError(unknown("generator", str(name), GENERATORS))
    return key


def check_maze(width: int, height: int, algorithm: str = "backtracker", braid: float = 0) -> tuple[int, int]:
    """Refuse a maze that cannot be made, before any work is done. Gives its size as Python's own numbers."""
    width, height = whole(width, "the width"), whole(height, "the height")
    if width < 1 or height < 1:
        raise InputError(f"a maze needs at least 1x1 cells, not {width}x{height}")
    check_size(2 * width + 1, 2 * height + 1)
    if not 0 <= real(braid, "braid") <= 1:
        raise InputError(f"braid is the share of dead ends to open, from 0 to 1, not {braid:g}")
    too_far = max(width, height) > MAX_WALKED_SIDE or width * height > MAX_WALKED_CELLS
    if GENERATORS[generator_name(algorithm)].random_walk and too_far:
        limit = f"{MAX_WALKED_CELLS:,} cells and {MAX_WALKED_SIDE:,} a side"
        raise InputError(f"{algorithm} walks at random, so its limit is {limit}; choose another generator")
    return width, height


def _carve(width: int, height: int, seed: int, algorithm: str, braid: float, tape: Tape) -> Board:
    grid = solid_rock(width, height)
    job = grid.ravel(), grid.shape[1], width, height, Rng(seed, "maze").stream, tape
    GENERATORS[generator_name(algorithm)].carve(*job)
    if braid:
        add_loops(*job, float(braid))
    return Board(grid[1:-1, 1:-1] == OPEN)


def generate(
    width: int, height: int, seed: int | None = None, algorithm: str = "backtracker", braid: float = 0
) -> Board:
    """A maze of `width` x `height` cells. It is perfect unless `braid`, from 0 to 1, opens dead ends into loops."""
    width, height = check_maze(width, height, algorithm, braid)
    return _carve(width, height, fresh_seed() if seed is None else seed, algorithm, braid, NO_TAPE)


def generate_traced(
    width: int, height: int, seed: int, algorithm: str = "backtracker", braid: float = 0
) -> tuple[Board, Trace]:
    """The same maze as `generate` gives, and how it was carved."""
    width, height = check_maze(width, height, algorithm, braid)
    stride, tape = 2 * width + 3, blank_tape()
    if stride * (2 * height + 3) > MAX_TRACED_TILES:
        raise InputError(f"a maze of {width}x{height} cells is too large to animate")
    return _carve(width, height, seed, algorithm, braid, tape), Trace.of(tape, stride)
