"""The dialog for choosing a maze: the library's files, the generator, and any other file or folder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.files import InputError, printable
from game.mazes.contest import MAX_SIDE
from game.mazes.contest_generation import MIN_SIDE
from game.mouse.courses import Course
from game.rng import fresh_seed
from game.session.mouse.sketch import mazes_folder
from game.ui.common.browser import Browser
from game.ui.common.dialogs import Choice, Dialog, Menu
from game.ui.common.wall_question import open_or_ask
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.pager import Pager
from game.ui.kit.widgets import button, columns, number_field, shortcut, text_field
from game.ui.mouse.library import MazeLibrary, title_of, typed_path
from game.ui.mouse.painting import thumbnail
from game.ui.shell.app import App

_PAGE = 6


class MazeDialog(Dialog):
    help_text = (
        (
            "The library",
            "has the files that you opened, our own mazes, and those that you drew or saved, which × deletes.",
        ),
        ("Generate", "makes a maze by the contest's building rules. The same size and seed give the same maze."),
    )

    def __init__(self, app: App, library: MazeLibrary, current: Course, show: Callable[[Course], object]) -> None:
        super().__init__(app)
        library.refresh()
        self.library, self.current, self.show = library, current, show
        self.pager, self.seed = Pager("Mazes", library.index), fresh_seed()
        self._pictures: dict[tuple[Path, int], tuple[pygame.Surface | None, str]] = {}
        self.controls.focus = f"maze {library.index}"

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, (1010, 520), "Mazes")
        cells = columns(Rect(room.topleft, (room.w, 196)), _PAGE, 8)
        for index, cell in zip(self.pager.page(len(self.library.files), _PAGE), cells, strict=False):
            self._draw_file(canvas, cell, self.library.files[index], index)
        self.pager.draw(canvas, Rect(room.left, room.top + 204, room.w, 32))
        self._draw_generator(canvas, Rect(room.left, room.top + 262, room.w, 36))
        row = Rect(room.left, room.top + 332, room.w - 152, 36)
        canvas.text("Open a file or folder", (row.left, row.top - 12), theme.LABEL, theme.MUTED)
        hint = "Type or paste a path, or drop a file on the window: contest text, .map, .num or .maz"
        text_field(canvas, row, "Path", "", self._open_typed, max_length=1000, placeholder=hint)
        button(canvas, Rect(room.right - 140, row.top, 140, row.h), "Browse", self._browse, key="B")
        button(canvas, Rect(room.centerx - 70, room.bottom - 38, 140, 38), "Close", self.app.pop, key="Esc")

    def on_pointer(self, event: Pointer) -> None:
        self.pager.take_pointer(event)

    def on_drop(self, path: Path) -> bool:
        self._open(path)
        return True

    def _open(self, path: Path) -> None:
        open_or_ask(self.app, lambda wall: self._choose(self.library.open(path, wall)))

    def _open_typed(self, text: str) -> None:
        if text.strip():
            self._open(typed_path(text))

    def _browse(self) -> None:
        self.app.push(Browser(self.app, "Open", Path(), self._open))

    def _choose(self, course: Course) -> None:
        self.app.close_dialogs()
        self.show(course)

    def _draw_file(self, canvas: Canvas, cell: Rect, path: Path, index: int) -> None:
        key = path, round((cell.w - 16) * canvas.scale)
        if key not in self._pictures:
            if len(self._pictures) >= 2 * _PAGE:  # a folder may hold thousands
                del self._pictures[next(iter(self._pictures))]
            try:
                maze = self.library.read(path).maze
                self._pictures[key] = thumbnail(maze, key[1]), f"{maze.width}×{maze.height}"
            except InputError as error:
                self._pictures[key] = None, str(error)
        picture, caption = self._pictures[key]
        button(canvas, cell, "", partial(self._open, path), name=f"maze {index}", tip="" if picture else caption)
        middle = cell.centerx, cell.top + cell.w / 2
        if picture:
            canvas.image(picture, middle)
            canvas.text(caption, (cell.centerx, cell.bottom - 15), theme.SMALL, theme.MUTED, "center")
        else:
            canvas.text("Cannot be opened", middle, theme.SMALL, theme.DANGER, "center")
        colour = theme.AMBER if printable(path) == self.current.name else theme.BONE
        name = title_of(printable(path))
        canvas.text(name, (cell.centerx, cell.bottom - 34), theme.SMALL_STRONG, colour, "center", width=cell.w - 12)
        if path.parent == mazes_folder():
            corner, ask = Rect(cell.right - 30, cell.bottom - 26, 26, 22), partial(self._ask_to_delete, path)
            button(canvas, corner, "×", ask, name=f"delete {index}", tip="Delete this maze.")
            if self.controls.focus == f"maze {index}":
                shortcut(canvas, "Delete", ask)

    def _ask_to_delete(self, path: Path) -> None:
        def delete() -> None:
            self.library.delete(path)
            self.controls.focus = None
            if printable(path) == self.current.name:
                self.current = self.library.browse(0)
                self.show(self.current)

        answers = Choice("Cancel", key="Esc"), Choice("Delete it", delete, "D")
        self.app.push(Menu(self.app, f"Delete {printable(path.name)}?", answers, "This cannot be undone."))

    def _draw_generator(self, canvas: Canvas, rect: Rect) -> None:
        size, (width, height, seed, make, save) = self.library.size, columns(rect, 5, 12)
        for area, label, value, change, limits in (
            (width, "Width", size[0], partial(size.__setitem__, 0), (MIN_SIDE, MAX_SIDE)),
            (height, "Height", size[1], partial(size.__setitem__, 1), (MIN_SIDE, MAX_SIDE)),
            (seed, "Seed", self.seed, partial(setattr, self, "seed"), (0, 10**12)),
        ):
            canvas.text(label, (area.left, area.top - 12), theme.LABEL, theme.MUTED)
            number_field(canvas, area, label, value, change, limits)
        button(canvas, make, "Generate", lambda: self._choose(Course.generate(size[0], size[1], self.seed)))
        unsaved = self.current.name not in map(printable, self.library.files)
        tip = "Keep the generated maze that is on show, as contest text."
        button(canvas, save, "Save this maze", self._save if unsaved else None, tip=tip)

    def _save(self) -> None:
        self.app.notify(f"Saved as {printable(self.library.save(self.current))}")
