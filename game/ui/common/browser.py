"""Choosing a file to open, or a name to save under."""

import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from game.content.files.boards import levels_folder
from game.files import InputError
from game.resources import LEVELS
from game.session.editor.workbench import make_levels_folder
from game.ui.common.dialogs import Choice, Dialog, Menu
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Controls, Draft, Pointer
from game.ui.kit.pager import Pager, cell
from game.ui.kit.widgets import button, columns, text_field
from game.ui.shell.app import App

_ROW = 30
_LONGEST_PATH = 1000


class _Form(Controls):
    """Controls whose one text field does not need leaving first: Enter submits the form, and Esc cancels it."""

    def __init__(self, submit: Action) -> None:
        super().__init__()
        self._submit = submit

    def take_typing(self, key: str) -> bool:
        taken = super().take_typing(key)
        if taken and key == "Enter":
            self._submit()
        return taken and key != "Esc"


class Browser(Dialog):
    """With a `name` it is for saving, and the choice ends as that name does, or in one of the other `endings`.

    `choose` closes it once the file has been dealt with, so that a mistake can be put right.
    """

    help_text = (("Files.", "Click a folder to go into it. The field below takes a name, a folder or a whole path."),)
    help_keys = (("Arrows Enter", "Choose"), ("PageUp PageDown", "Turn the page"), ("Backspace", "Up one folder"))

    def __init__(
        self,
        app: App,
        title: str,
        folder: Path,
        choose: Callable[[Path], None],
        name: str = "",
        endings: Sequence[str] = (),
        *,
        wants_folder: bool = False,
    ) -> None:
        super().__init__(app)
        self.controls = _Form(self._confirm)
        self.title, self.choose, self.wants_folder = title, choose, wants_folder
        self.name, self.suffix = name, Path(name).suffix
        self.endings = (self.suffix, *endings) if name or not endings else tuple(endings)
        self.pager = Pager("Files")
        self.folder, self.entries = folder, list[tuple[bool, str]]()  # (is a file, name)
        self._go(folder if folder.is_dir() or folder == levels_folder() else Path.home())
        if name:
            self.controls.focus, self.controls.draft = "File", Draft("File", name, self._rename, _LONGEST_PATH)

    def _go(self, folder: Path) -> None:
        try:
            with os.scandir(make_levels_folder() if folder == levels_folder() else folder) as found:
                entries = [(not entry.is_dir(), entry.name) for entry in found if not entry.name.startswith(".")]
        except OSError as error:
            raise InputError(f"cannot look in it: {error.strerror}", folder) from None
        wanted = (entry for entry in entries if not entry[0] or entry[1].lower().endswith(self.endings))
        self.folder, self.entries = folder.absolute(), sorted(wanted, key=lambda entry: (entry[0], entry[1].casefold()))
        self.pager.first = 0

    def _rename(self, name: str) -> None:
        self.name = name.strip()

    def _pick(self, is_file: bool, name: str) -> None:
        if not is_file:
            self._go(self.folder / name)
        elif self.suffix:
            self.name = name
        else:
            self.choose(self.folder if self.wants_folder else self.folder / name)

    def _confirm(self) -> None:
        """The name may be a whole path, or a folder to go to."""
        path = self.folder / os.path.expanduser(self.name)  # noqa: PTH111  (Path's raises for an unknown user)
        if self.wants_folder:
            self.choose(path)
        elif os.path.isdir(path):  # noqa: PTH112  (and this for a name that is too long)
            self._go(path.resolve())
            self.name = ""
        elif path.name.lower().endswith(self.endings) or not self.suffix:
            self.choose(path)
        elif re.fullmatch(r"\.[A-Za-z]{2,4}", path.suffix):  # an ending, and not a name such as "v1.2"
            raise InputError(f"This is saved as {' or '.join(self.endings)}, not as {path.suffix}.")
        else:
            self.choose(path.with_name(path.name + self.suffix))

    def on_key(self, key: str) -> bool:
        if key == "Backspace":
            self._go(self.folder.parent)
        return key == "Backspace"

    def on_drop(self, path: Path) -> bool:
        if not self.suffix:
            self.choose(path)
        return not self.suffix

    def on_pointer(self, event: Pointer) -> None:
        self.pager.take_pointer(event)

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, (720, 600), self.title)
        places = {"My levels": levels_folder(), "Current folder": Path(), "Home": Path.home()}
        places |= {} if self.suffix else {"Shipped levels": LEVELS}
        up = {"Up one folder": self.folder.parent}
        for (label, folder), rect in zip(
            (up | places).items(), columns(Rect(room.topleft, (room.w, 32)), len(places) + 1), strict=True
        ):
            here = folder.absolute() == self.folder and label not in up
            button(canvas, rect, label, partial(self._go, folder), selected=here, style=theme.SMALL_STRONG)
        where = str(self.folder)
        canvas.text(
            where if len(where) < 70 else f"…{where[-68:]}",
            (room.x, room.y + 53),
            theme.SMALL,
            theme.MUTED,
            width=room.w - 110,
        )
        self._draw_entries(canvas, Rect(room.x, room.y + 68, room.w, 12 * _ROW + 8))
        line = Rect(room.x, room.bottom - 40, room.w - 252, 40)
        text_field(
            canvas,
            line,
            "File",
            self.name,
            self._rename,
            max_length=_LONGEST_PATH,
            placeholder="A name, or a whole path",
        )
        verb, ready = "Save" if self.suffix else "Open", self.name or self.controls.draft
        if self.wants_folder:
            verb, ready = "This folder", "always"
        button(
            canvas, Rect(line.right + 8, line.y, 118, 40), verb, self._confirm if ready else None, selected=bool(ready)
        )
        button(canvas, Rect(line.right + 134, line.y, 118, 40), "Cancel", self.app.pop, key="Esc")

    def _draw_entries(self, canvas: Canvas, area: Rect) -> None:
        canvas.box(area, theme.INK, theme.STONE2)
        if not self.entries:
            canvas.text("Nothing here yet.", area.center, colour=theme.MUTED, anchor="center")
        for index, row in self.pager.rows(canvas, area.inflate(-8, -8), len(self.entries), _ROW):
            is_file, name = self.entries[index]
            cell(canvas, row, f"Entry {name}", partial(self._pick, is_file, name), selected=name == self.name)
            label, colour = name + os.sep * (not is_file), theme.BONE if is_file else theme.AMBER
            canvas.text(label, (row.x + 10, row.centery), colour=colour, width=row.w - 20)


def confirm_replacing(app: App, loss: str | None, write: Action, *other_ways: Choice) -> None:
    """Write at once if nothing would be lost, and otherwise only if the user says so."""
    if loss is None:
        write()
    else:
        answers = Choice("Cancel", key="Esc"), Choice("Replace it", write, "R"), *other_ways
        app.push(Menu(app, "Replace the file?", answers, loss))


def ask_to_save(
    app: App,
    title: str,
    name: str,
    write: Callable[[Path], object],
    notes: Sequence[str] = (),
    endings: Sequence[str] = (),
) -> None:
    """`notes` are clauses for the notice that it was saved."""

    def save(path: Path) -> None:
        write(path)
        app.close_dialogs()
        app.notify("; ".join([f"Saved {path.name}", *notes]))

    ask_for_file(app, title, name, save, endings)


def ask_for_file(app: App, title: str, name: str, save: Callable[[Path], object], endings: Sequence[str] = ()) -> None:
    """`save` closes the browser."""

    def choose(path: Path) -> None:
        confirm_replacing(app, f"{path.name} exists already." if os.path.lexists(path) else None, partial(save, path))

    app.push(Browser(app, title, Path(), choose, name, endings))
