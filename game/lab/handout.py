"""What can be handed out: mazes, with their doors, and searches to do by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.files import InputError, unknown
from game.lab.puzzle import Puzzle
from game.lab.runs import Search
from game.mazes.generation import GENERATORS, generate, generator_name
from game.nav import Board, Point
from game.nav.board import DIRECTIONS

PAPERS = {"a4": (595.3, 841.9), "letter": (612.0, 792.0)}  # points
LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows, by mazes to a page
MOST_MAZES = 200
MOST_SIDE = 601  # tiles; by then a passage is half a millimetre wide
_MOST_BY_HAND = 22, 26  # tiles, each with room to write three figures
EXERCISES = {  # what a student writes on a tile, and the rule for the next
    "astar": ("g, h and f", "Take the lowest f; of equals, the lowest h, then the oldest."),
    "dijkstra": ("g, the cost so far,", "Take the lowest g; of equals, the oldest."),
    "greedy": ("the guess, h,", "Take the lowest h; of equals, the oldest."),
    "bfs": ("the steps from S", "Take the oldest, and stop when it is beside G."),
}


class Sheet(NamedTuple):
    puzzle: Puzzle
    note: str  # how to make it again


@dataclass(frozen=True)
class Handout:
    title: str = "Find the way through"
    per_page: int = 1
    paper: str = "a4"
    answers: bool = True

    def __post_init__(self) -> None:
        if self.per_page not in LAYOUTS:
            raise InputError(f"a page holds 1, 2, 4 or 6 mazes, not {self.per_page}")
        if self.paper not in PAPERS:
            raise InputError(unknown("paper", self.paper, PAPERS))


def check_count(count: int, on_one_page: int | None = None) -> None:
    if not 1 <= count <= MOST_MAZES:
        raise InputError(f"a handout has from 1 to {MOST_MAZES} mazes, not {count}")
    if on_one_page and count > on_one_page:
        raise InputError(f"a picture is one page, which holds {on_one_page} here; raise --per-page, or write a .pdf")


def check_printable(width: int, height: int) -> None:
    if max(width, height) > MOST_SIDE:
        raise InputError(
            f"a maze of over {MOST_SIDE // 2} cells a side is too fine to print; save it as a plain picture"
        )


def why_no_worksheet(searches: Sequence[Search]) -> str:
    """Empty if there can be one."""
    board = searches[0].puzzle.board
    if searches[1:] or searches[0].run.solver not in EXERCISES:
        return f"a worksheet is for one of these solvers: {', '.join(EXERCISES)}"
    if board.width > _MOST_BY_HAND[0] or board.height > _MOST_BY_HAND[1]:
        return "a worksheet has room for {}x{} tiles, not {}x{}".format(*_MOST_BY_HAND, board.width, board.height)
    return ""


def generated(count: int, width: int, height: int, seed: int, generator: str, braid: float) -> list[Sheet]:
    """Maze N has the seed `seed + N`, from 0."""
    check_printable(2 * width + 1, 2 * height + 1)
    recipe = f"{GENERATORS[generator_name(generator)].title} {width}×{height}" + (
        f", braid {braid:.0%}" if braid else ""
    )
    return [
        Sheet(Puzzle.across(generate(width, height, each, generator, braid)), f"{recipe}, seed {each}")
        for each in range(seed, seed + count)
    ]


def door(board: Board, end: Point) -> Point | None:
    """The way out, if an end is just inside the outer wall."""
    for dx, dy in sorted(DIRECTIONS, key=lambda way: way[0] != 0):  # above or below, where there is room for a word
        x, y = end[0] + dx, end[1] + dy
        if board.contains((x, y)) and not board.contains((x + dx, y + dy)) and not board.passable[y, x]:
            return dx, dy
    return None
