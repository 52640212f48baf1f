"""The list of levels, the shipped ones and then the user's own, each with a picture of its map."""

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import pygame
from pygame import Rect

from game.content.boards import level_in, levels_folder, read_source
from game.content.level import MAX_TILES, Level
from game.content.level_file import checked, name_for
from game.files import Document, InputError
from game.resources import LEVELS
from game.rng import fresh_seed
from game.rules.lights import landscape
from game.ui.app import App
from game.ui.battle.board.brush import Brush
from game.ui.battle.board.figures import Figures
from game.ui.editor import open_editor
from game.ui.editor.map_view import first_moment, paint_lit
from game.ui.editor.words import sentence
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Pointer
from game.ui.kit.memory import screen_cache
from game.ui.kit.widgets import bars, button, columns, declare
from game.ui.screen import Screen
from game.ui.teaching import open_level

_ACROSS, _DOWN = 3, 2


@screen_cache(_ACROSS * _DOWN)
def level_picture(level: Level, size: tuple[int, int]) -> pygame.Surface:
    state, canvas = first_moment(level), Canvas(pygame.Surface(size))
    camera = Camera(state.board.width, state.board.height)
    camera.place(canvas, canvas.rect.inflate(4, 4))
    brush, figures = Brush(canvas.surface, camera, state.board), Figures(state, state)
    paint_lit(brush, state, landscape(state), level.scenery)
    figures.draw_fixtures(brush, stairs_open=True)
    figures.draw_bodies(brush, 0, {}, None)
    return canvas.surface


@dataclass
class Entry:
    """A file, which is read when its page is first shown."""

    path: Path

    @cached_property
    def contents(self) -> tuple[Level | None, InputError | None]:
        """As much of a level as there is to show, and why it cannot be played."""
        level = None
        try:
            source = read_source(Document.read(self.path))
            if source.grid.board.passable.size <= MAX_TILES:
                level = source.as_drawn()
            if source.written:
                checked(source.document, *source.written)
        except InputError as error:
            return level, error
        return level, None


def _entries() -> list[Entry]:
    return [
        Entry(path)
        for folder in (LEVELS, levels_folder())
        for path in sorted(folder.glob("*.[tT][oO][mM][lL]"), key=lambda path: path.name.casefold())
        if path.is_file()
    ]


class LevelList(Screen):
    help_text = (("Your levels.", "Whatever the editor saves in your levels folder is listed after the shipped ones."),)
    help_keys = (("Arrows", "Choose"), ("Enter", "Play"), ("PageUp PageDown", "Turn the page"), ("N", "New level"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.entries = _entries()
        self.page = 0
        self.controls.focus = "level 0"
        self._was_editing = False

    @property
    def pages(self) -> int:
        return -(-len(self.entries) // (_ACROSS * _DOWN))

    def turn(self, way: int) -> None:
        self.page = min(max(self.page + way, 0), self.pages - 1)

    def on_pointer(self, event: Pointer) -> None:
        if event.kind == "wheel":
            self.turn(-1 if event.wheel > 0 else 1)

    def on_drop(self, path: Path) -> bool:
        self.play(path)
        return True

    def play(self, path: Path) -> None:
        self.app.push(open_level(self.app, level_in(Document.read(path), fresh_seed())))

    def edit(self, path: Path | None = None) -> None:
        self.app.push(open_editor(self.app, path))
        self._was_editing = True

    def update(self, seconds: float) -> None:
        if self._was_editing:
            self.entries, self._was_editing = _entries(), False
            self.turn(0)

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        _, bottom = bars(canvas, "Levels", f"Page {self.page + 1} of {self.pages}" if self.pages > 1 else "")
        room = canvas.rect.inflate(-32, -2 * theme.BAR - 24)
        height = (room.h - 12 * (_DOWN - 1)) // _DOWN
        rows = [Rect(room.x, room.y + row * (height + 12), room.w, height) for row in range(_DOWN)]
        cells = [cell for row in rows for cell in columns(row, _ACROSS, 12)]
        for place, (entry, cell) in enumerate(zip(self.entries[self.page * len(cells) :], cells, strict=False)):
            self._draw_card(canvas, cell, entry, place)
        button(canvas, Rect(bottom.topleft, (120, bottom.h)), "Back", self.app.pop, key="Esc")
        button(canvas, Rect(bottom.x + 126, bottom.y, 140, bottom.h), "New level", self.edit, key="N")
        for way, label, key, x in (
            ((-1, "Previous", "PageUp", 366), (1, "Next", "PageDown", 180)) if self.pages > 1 else ()
        ):
            turn = partial(self.turn, way) if 0 <= self.page + way < self.pages else None
            button(canvas, Rect(bottom.right - x, bottom.y, 180, bottom.h), label, turn, key=key)

    def _draw_card(self, canvas: Canvas, cell: Rect, entry: Entry, place: int) -> None:
        (level, error), is_own = entry.contents, entry.path.parent != LEVELS
        opens = partial(self.edit if error else self.play, entry.path)
        lit = declare(canvas, Control(f"level {place}", cell, opens))
        canvas.box(cell, theme.STONE1, theme.STONE5 if lit else theme.STONE2)
        picture = Rect(cell.x + 4, cell.y + 4, cell.w - 8, cell.h - 92)
        if level:
            canvas.surface.blit(level_picture(level, canvas.pixels(picture).size), canvas.pixels(picture))
        else:
            canvas.fill(picture, theme.INK)
            canvas.text("This file cannot be read", picture.center, colour=theme.MUTED, anchor="center")
        name = level.name if level else name_for(entry.path)
        canvas.text(name, (cell.x + 14, cell.bottom - 72), theme.HEADING, width=cell.w - 28 - 64 * is_own)
        words = Rect(cell.x + 14, cell.bottom - 59, cell.w - 28, 54)
        if error:
            heading = "Unfinished.  " if level else f"Line {error.line}.  " if error.line else ""
            canvas.paragraph(((heading, theme.DANGER), sentence(error.cause)), words, theme.SMALL, theme.MUTED)
        elif level:
            canvas.paragraph(level.about, words, theme.SMALL, theme.MUTED)
        if is_own and level:
            corner, edit = Rect(cell.right - 68, cell.bottom - 84, 58, 24), partial(self.edit, entry.path)
            button(canvas, corner, "Edit", edit, name=f"edit {place}", style=theme.SMALL_STRONG)
