"""Choosing a maze: the files on offer, and the dialog that shows them beside the generator."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.files import InputError
from game.mazes.contest_generation import MAX_SIDE, MIN_SIDE
from game.mouse.batch import maze_files
from game.mouse.courses import Course, name_of, shipped
from game.resources import user_folder
from game.rng import fresh_seed
from game.ui.app import App
from game.ui.dialogs import Dialog
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button, columns, number_field, text_field
from game.ui.mouse.painting import thumbnail

_PAGE = 6


def title_of(name: str) -> str:
    """Our own mazes have titles; anything else goes by its file's name."""
    path = Path(name)
    return path.stem.partition("-")[2].replace("-", " ").capitalize() if path.parent == _OURS else path.name


_OURS = shipped()[0].parent


def typed_path(text: str) -> Path:
    """File managers add quotes to a path that is copied."""
    return Path(os.path.expanduser(text.strip().strip("\"'")))  # noqa: PTH111 - Path.expanduser can raise


class Shelf:
    """The user's files, then our own mazes, then the ones saved from the window."""

    def __init__(self, files: Sequence[Path]) -> None:
        self.files = list(dict.fromkeys([*files, *shipped(), *sorted(self._saved.glob("*.txt"))]))
        self.index = 0
        self.size = [16, 16]  # for the generator

    @property
    def _saved(self) -> Path:
        return user_folder() / "mazes"

    def open(self, path: Path) -> Course:
        """A file, or a folder's first maze. Either joins the shelf."""
        found = maze_files([path])
        course = Course.open(path) if found == [path] else None
        self.files = list(dict.fromkeys([*(file for file in found if file not in self.files), *self.files]))
        self.index = self.files.index(found[0])
        return course or self.browse(0)

    def browse(self, way: int) -> Course:
        """The next file that way, or this one for 0. Damaged ones are passed over; the dialog says why."""
        for tried in range(len(self.files)):
            index = (self.index + way + tried * (way or 1)) % len(self.files)
            try:
                course = Course.open(self.files[index])
            except InputError:
                continue
            self.index = index
            return course
        raise InputError("none of the maze files can be opened")

    def save(self, course: Course) -> Path:
        """A generated maze, under its size and seed. An existing file may hold the user's edits, so it stays."""
        path = self._saved / f"{course.name}.txt"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder: {error.strerror}", path.parent) from None
        if path.exists():
            raise InputError("this maze is saved already", path)
        course.save(path)
        self.files.append(path)
        return path


class MazeDialog(Dialog):
    def __init__(self, app: App, shelf: Shelf, current: Course, show: Callable[[Course], object]) -> None:
        super().__init__(app)
        self.shelf, self.current, self.show = shelf, current, show
        self.page, self.seed = shelf.index // _PAGE, fresh_seed()
        self._pictures: dict[tuple[Path, int], tuple[pygame.Surface | None, str]] = {}
        self.controls.focus = f"maze {shelf.index}"

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, (1010, 520), "Mazes")
        first = self.page * _PAGE
        cells = columns(Rect(room.topleft, (room.w, 196)), _PAGE, 8)
        for index, (path, cell) in enumerate(zip(self.shelf.files[first:], cells, strict=False), first):
            self._draw_file(canvas, cell, path, index)
        self._draw_pages(canvas, Rect(room.centerx - 150, room.top + 204, 300, 28))
        self._draw_generator(canvas, Rect(room.left, room.top + 262, room.w, 36))
        row = Rect(room.left, room.top + 332, room.w, 36)
        canvas.text("Open a file or folder", (row.left, row.top - 12), theme.LABEL, theme.MUTED)
        hint = "Type or paste a path, or drop a file on the window: contest text, .map, .num or .maz"
        text_field(canvas, row, "Path", "", self._open_typed, max_length=1000, placeholder=hint)
        button(canvas, Rect(room.centerx - 70, room.bottom - 38, 140, 38), "Close", self.app.pop, key="Esc")

    def on_drop(self, path: Path) -> bool:
        self._choose(self.shelf.open(path))
        return True

    def _open_typed(self, text: str) -> None:
        if text.strip():
            self.on_drop(typed_path(text))

    def _choose(self, course: Course) -> None:
        self.app.pop()
        self.show(course)

    def _draw_file(self, canvas: Canvas, cell: Rect, path: Path, index: int) -> None:
        key = path, round((cell.w - 16) * canvas.scale)
        if key not in self._pictures:
            try:
                maze = Course.open(path).maze
                self._pictures[key] = thumbnail(maze, key[1]), f"{maze.width}×{maze.height}"
            except InputError as error:
                self._pictures[key] = None, str(error)
        picture, caption = self._pictures[key]
        button(canvas, cell, "", partial(self.on_drop, path), name=f"maze {index}", tip="" if picture else caption)
        middle = cell.centerx, cell.top + cell.w / 2
        if picture:
            canvas.image(picture, middle)
            canvas.text(caption, (cell.centerx, cell.bottom - 15), theme.SMALL, theme.MUTED, "center")
        else:
            canvas.text("Cannot be opened", middle, theme.SMALL, theme.DANGER, "center")
        colour = theme.AMBER if name_of(path) == self.current.name else theme.BONE
        name = title_of(name_of(path))
        canvas.text(name, (cell.centerx, cell.bottom - 34), theme.SMALL_STRONG, colour, "center", width=cell.w - 12)

    def _draw_pages(self, canvas: Canvas, rect: Rect) -> None:
        pages = -(-len(self.shelf.files) // _PAGE)
        if pages > 1:
            back, middle, on = columns(rect, 3)
            for area, label, way in (back, "Previous", -1), (on, "Next", 1):
                turn = partial(setattr, self, "page", (self.page + way) % pages)
                button(canvas, area, label, turn, style=theme.SMALL_STRONG)
            canvas.text(f"{self.page + 1} of {pages}", middle.center, theme.SMALL, theme.MUTED, "center")

    def _draw_generator(self, canvas: Canvas, rect: Rect) -> None:
        size, (width, height, seed, make, save) = self.shelf.size, columns(rect, 5, 12)
        for area, label, value, change, limits in (
            (width, "Width", size[0], partial(size.__setitem__, 0), (MIN_SIDE, MAX_SIDE)),
            (height, "Height", size[1], partial(size.__setitem__, 1), (MIN_SIDE, MAX_SIDE)),
            (seed, "Seed", self.seed, partial(setattr, self, "seed"), (0, 10**12)),
        ):
            canvas.text(label, (area.left, area.top - 12), theme.LABEL, theme.MUTED)
            number_field(canvas, area, label, value, change, limits)
        button(canvas, make, "Generate", lambda: self._choose(Course.generate(size[0], size[1], self.seed)))
        unsaved = self.current.name not in map(name_of, self.shelf.files)
        tip = "Keep the generated maze that is on show, as contest text."
        button(canvas, save, "Save this maze", self._save if unsaved else None, tip=tip)

    def _save(self) -> None:
        self.app.notify(f"Saved as {name_of(self.shelf.save(self.current))}")
