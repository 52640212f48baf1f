"""Lessons: a maze, and pages that each run one solver on it or race a few. Those in `assets/lessons` are shipped."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.content.shapes import Fault, shaped
from game.content.toml_file import line_of, read_toml
from game.files import Document, InputError, unknown
from game.lab.characters import LONGEST_NAME, LOOKS, MOST_RACERS, Character
from game.lab.puzzle import Puzzle
from game.lab.solvers import solver_name
from game.mazes.formats import costed
from game.resources import ASSETS

MAX_LESSON_SIDE = 1001
_Title = Annotated[str, Meta(min_length=1, max_length=40)]


class Runner(Character, frozen=True, forbid_unknown_fields=True):
    """With the figures that a shipped page quotes for it, which the tests hold it to."""

    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    expands: int | None = None
    costs: float | None = None


class Page(Struct, frozen=True, forbid_unknown_fields=True):
    name: _Title
    text: Annotated[str, Meta(max_length=500)]  # words between asterisks stand out
    runners: Annotated[tuple[Runner, ...], Meta(min_length=1, max_length=MOST_RACERS)]
    diagonal: bool = False
    step: Annotated[int, Meta(ge=0)] | None = None  # it opens paused here
    says: str = ""  # part of the lab's own account of that step, for the tests

    @property
    def asks(self) -> bool:
        """It waits on a question, which the queue must not answer."""
        return self.step is not None and "?" in self.text


class _Written(Struct, frozen=True, forbid_unknown_fields=True):
    name: _Title
    map: str
    pages: Annotated[tuple[Page, ...], Meta(min_length=1)]
    about: str = ""


class Lesson(NamedTuple):
    name: str
    about: str
    puzzle: Puzzle
    pages: tuple[Page, ...]


def lesson_in(path: Path) -> Lesson | None:
    """None for a file of any other kind."""
    if path.suffix.lower() != ".toml":
        return None
    document = Document.read(path)
    return _read(document) if re.search(r"(?im)^[ \t]*\[\[? *pages? *\]", document.text) else None


def _read(document: Document) -> Lesson:
    written = shaped(read_toml(document), _Written)
    if isinstance(written, Fault):
        raise document.error(written.cause, line_of(document, written.key))
    pages = tuple(_checked(document, place, page) for place, page in enumerate(written.pages))
    return Lesson(written.name, written.about, _puzzle(document, written.map), pages)


def _checked(document: Document, place: int, page: Page) -> Page:
    """With each solver under its key. A student's must have been loaded already: a lesson never runs a file."""
    runners = []
    for runner in page.runners:
        try:
            if runner.look not in LOOKS:
                raise InputError(unknown("look", runner.look, LOOKS))
            runners.append(replace(runner, solver=solver_name(runner.solver)))
        except InputError as error:
            raise document.error(error.cause, line_of(document, f"pages[{place}].runners")) from None
    return replace(page, runners=tuple(runners))


def _puzzle(document: Document, drawing: str) -> Puzzle:
    opening = line_of(document, "map") or 0
    try:
        grid = costed.read_drawing(Document(document.path, drawing.encode()))
    except InputError as error:
        raise document.error(error.cause, opening + (error.line or 0)) from None
    if not (grid.start and grid.goals):
        raise document.error("the map needs a start, @, and a goal, >", opening)
    if max(grid.board.width, grid.board.height) > MAX_LESSON_SIDE:
        raise document.error(f"a lesson's map may have {MAX_LESSON_SIDE:,} tiles a side at most", opening)
    return Puzzle(grid.board, grid.start, grid.nearest_goal())


@cache
def lessons() -> tuple[Lesson, ...]:
    return tuple(_read(Document.read(path)) for path in sorted((ASSETS / "lessons").glob("*.toml")))
