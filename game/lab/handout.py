"""A set of mazes to print, and where their doors are."""

from dataclasses import dataclass
from typing import NamedTuple

from game.files import InputError, unknown
from game.lab.puzzle import Puzzle
from game.mazes.generation import GENERATORS, generate, generator_name
from game.nav import Board, Point
from game.nav.board import DIRECTIONS

PAPERS = {"a4": (595.3, 841.9), "letter": (612.0, 792.0)}  # points
LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows, by mazes to a page
MOST_MAZES = 200
MOST_SIDE = 601  # tiles; by then a passage is half a millimetre wide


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
