"""The list of levels, the shipped ones and then the user's own, each with a picture of its map."""

from functools import lru_cache, partial
from pathlib import Path

from pygame import Rect

from game.content.files.boards import level_in, levels_folder, read_source
from game.content.files.level_file import checked, name_for
from game.content.level import MAX_TILES, Level
from game.content.shipped import is_puzzle, shipped
from game.files import Document, InputError
from game.resources import LEVELS
from game.rng import fresh_seed
from game.ui.battle.thumbnail import level_picture
from game.ui.common.footer import back_and_help
from game.ui.editor import open_editor
from game.ui.editor.words import sentence
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Pointer, Position
from game.ui.kit.pager import Pager
from game.ui.kit.widgets import bars, button, columns, declare
from game.ui.shell.app import App
from game.ui.shell.screen import Screen
from game.ui.teaching import open_level

_ACROSS, _DOWN = 3, 2
_PER_PAGE = _ACROSS * _DOWN


def _read(path: Path) -> tuple[Level | None, InputError | None]:
    """As much of a level as there is to show, and why it cannot be played."""
    level = None
    try:
        source = read_source(Document.read(path))
        if source.grid.board.passable.size <= MAX_TILES:
            level = source.as_drawn()
        if source.written:
            checked(source.document, *source.written)
    except InputError as error:
        return level, error
    return level, None


def _level_files() -> list[Path]:
    return [
        path
        for folder in (LEVELS, levels_folder())
        for path in sorted(folder.glob("*.[tT][oO][mM][lL]"), key=lambda path: path.name.casefold())
        if path.is_file()
    ]


class LevelList(Screen):
    help_text = (
        ("Puzzles.", "Each turns on one idea, and has no round to spare. In one, H gives a hint."),
        ("Solved.", "A tick marks a level that you have won, with hints or without. Watching it won does not count."),
        ("Your levels.", "Whatever the editor saves in your levels folder is listed after the shipped ones."),
    )
    help_keys = (("Arrows", "Choose"), ("Enter", "Play"), ("PageUp PageDown", "Turn the page"), ("N", "New level"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.entries = _level_files()
        self._contents = lru_cache(_PER_PAGE)(_read)  # a file is read when its page is shown
        first_unsolved = next(
            (place for place, name in enumerate(shipped()) if not self.app.profile.has_solved(name)), 0
        )
        self.pager = Pager("Levels", first_unsolved)
        self.controls.focus = f"level {first_unsolved % _PER_PAGE}"
        self._was_editing = False

    def play(self, path: Path) -> None:
        self.app.push(open_level(self.app, level_in(Document.read(path), fresh_seed())))

    def edit(self, path: Path | None = None) -> None:
        self.app.push(open_editor(self.app, path))
        self._was_editing = True

    def update(self, seconds: float) -> None:
        if self._was_editing:
            self.entries, self._was_editing = _level_files(), False
            self._contents.cache_clear()

    def on_pointer(self, event: Pointer) -> None:
        self.pager.take_pointer(event)

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        room = canvas.rect.inflate(-32, -2 * theme.BAR - 24)
        height = (room.h - 12 * (_DOWN - 1)) // _DOWN
        rows = [Rect(room.x, room.y + row * (height + 12), room.w, height) for row in range(_DOWN)]
        cells = [cell for row in rows for cell in columns(row, _ACROSS, 12)]
        for place, index in enumerate(self.pager.page(len(self.entries), _PER_PAGE)):
            self._draw_card(canvas, cells[place], self.entries[index], place)
        _, bottom = bars(
            canvas, "Levels", f"{sum(map(self.app.profile.has_solved, shipped()))} of {len(shipped())} solved"
        )
        bottom = back_and_help(self, canvas, bottom)
        self.pager.draw(canvas, bottom)
        button(canvas, Rect(bottom.topleft, (140, bottom.h)), "New level", self.edit, key="N")

    def _draw_card(self, canvas: Canvas, cell: Rect, path: Path, place: int) -> None:
        (level, error), is_own = self._contents(path), path.parent != LEVELS
        opens = partial(self.edit if error else self.play, path)
        lit = declare(canvas, Control(f"level {place}", cell, opens))
        canvas.box(cell, theme.STONE1, theme.STONE5 if lit else theme.STONE2)
        picture = Rect(cell.x + 4, cell.y + 4, cell.w - 8, cell.h - 98)
        if level:
            canvas.surface.blit(level_picture(level, canvas.pixels(picture).size), canvas.pixels(picture))
        else:
            canvas.fill(picture, theme.INK)
            canvas.text("This file cannot be read", picture.center, colour=theme.MUTED, anchor="center")
        name = level.name if level else name_for(path)
        canvas.text(name, (cell.x + 14, cell.bottom - 78), theme.HEADING, width=cell.w - 120)
        words = Rect(cell.x + 14, cell.bottom - 65, cell.w - 28, 54)
        if error:
            heading = "Unfinished.  " if level else f"Line {error.line}.  " if error.line else ""
            canvas.paragraph(((heading, theme.DANGER), sentence(error.cause)), words, theme.SMALL, theme.MUTED)
        elif level:
            canvas.paragraph(level.about, words, theme.SMALL, theme.MUTED)
        if is_own and level:
            corner, edit = Rect(cell.right - 68, cell.bottom - 90, 58, 24), partial(self.edit, path)
            button(canvas, corner, "Edit", edit, name=f"edit {place}", style=theme.SMALL_STRONG)
        elif level and not is_own:
            _draw_standing(
                canvas, (cell.right - 14, cell.bottom - 78), level, solved=self.app.profile.has_solved(path.stem)
            )


def _draw_standing(canvas: Canvas, midright: Position, level: Level, *, solved: bool) -> None:
    label = "Solved" if solved else "Puzzle" if is_puzzle(level) else "Battle"
    x, y = canvas.text(label, midright, theme.LABEL, theme.GREEN if solved else theme.MUTED, "midright").midleft
    if solved:
        canvas.box(Rect(x - 26, y - 10, 20, 20), theme.GREEN)
        canvas.line([(x - 21, y), (x - 17, y + 4), (x - 11, y - 5)], theme.INK, 3)
