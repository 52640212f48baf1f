"""Prepared lessons. Each is a file in `assets/lessons`: a maze, and pages that run one solver on it or race a few."""

from functools import cache, cached_property
from pathlib import Path

import msgspec

from game.files import Document
from game.lab.characters import Character
from game.lab.puzzle import Puzzle
from game.mazes.formats import costed
from game.resources import ASSETS


class Runner(Character, frozen=True):
    """With the figures that the page quotes for it, which the tests hold it to."""

    expands: int | None = None
    costs: float | None = None


class Page(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    heading: str
    text: str  # words between asterisks stand out
    runners: tuple[Runner, ...]
    diagonal: bool = False
    step: int | None = None  # it opens paused here
    says: str = ""  # part of the lab's own account of that step, for the tests


class Lesson(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    title: str
    about: str
    maze: str
    pages: tuple[Page, ...]

    @cached_property
    def puzzle(self) -> Puzzle:
        grid = costed.read_drawing(Document(Path(self.title), self.maze.encode()))
        assert grid.start
        return Puzzle(grid.board, grid.start, grid.goals[0])


@cache
def lessons() -> tuple[Lesson, ...]:
    paths = sorted((ASSETS / "lessons").glob("*.toml"))
    return tuple(msgspec.toml.decode(path.read_bytes(), type=Lesson) for path in paths)
