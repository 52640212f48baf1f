"""The dialog for choosing a mouse, and for saving and changing the builder's own."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from game.files import InputError
from game.mouse.mice import MICE
from game.mouse.program import Program
from game.mouse.setup import Setup
from game.session.mouse.entrants import Entrant, latest, name_of, setup_for
from game.session.mouse.saved import SavedMice, SavedMouse
from game.ui.common.browser import Browser
from game.ui.common.dialogs import Choice, Dialog, Menu
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.pager import Pager, cell
from game.ui.kit.widgets import button, checkbox, text_field
from game.ui.mouse import painting
from game.ui.mouse.chrome import Entry, button_row
from game.ui.mouse.library import typed_path
from game.ui.shell.app import App

_LONGEST = 2000  # characters in a command or a path
_LONGEST_NAME = 40
_ROW = 34
_NEW_NAME = "My mouse"
_EXAMPLE = "A short mouse in Python, written for mms. To start from it, save what watershed mouse --example prints."


class MiceDialog(Dialog):
    """`choose` gets the mouse, and whether to build it first."""

    help_text = (
        ("Your own mouse", "is any program written for mms. Add it once, and it is there in every window."),
        ("The folder", "is where both commands run. Choosing or dropping one fills in the usual commands."),
        ("The build command", "goes to the shell, except on Windows. Leave it empty if there is nothing to build."),
        ("The run command", "has no shell. Put quotes round a word that has spaces in it."),
    )

    def __init__(
        self, app: App, saved: SavedMice, current: Entrant, choose: Callable[[Entrant, bool], object], verb: str = "Run"
    ) -> None:
        super().__init__(app)
        saved.file.refresh()
        self.saved, self.choose, self.verb = saved, choose, verb
        self.selected = latest(current, saved)
        self._unsaved = [current] if isinstance(current, Program) and current != Program.example() else []
        self.pager = Pager("Mice")
        self._select(self.selected if self.selected in self._entrants else self._entrants[0])

    @property
    def _entrants(self) -> list[Entrant]:
        return [*self.saved.mice, *self._unsaved, *MICE, Program.example()]

    def _select(self, entrant: Entrant) -> None:
        self.selected, self.pager.first = entrant, self._entrants.index(entrant)
        self.controls.focus = f"mouse {name_of(entrant)}"

    def _activate(self, entrant: Entrant) -> None:
        """A click, which leaves no focus, only selects. Enter on the selected one is the answer."""
        if entrant == self.selected and self.controls.focus:
            self._finish(build=False)
        else:
            self._select(entrant)

    def update(self, seconds: float) -> None:
        if trouble := self.saved.file.take_trouble():
            self.app.notify(trouble)

    def on_pointer(self, event: Pointer) -> None:
        self.pager.take_pointer(event)

    def on_key(self, key: str) -> bool:
        entrants, focus = self._entrants, self.controls.focus
        if key not in ("Up", "Down") or self.selected not in entrants or (focus and not focus.startswith("mouse ")):
            return False
        self._select(entrants[(entrants.index(self.selected) + (1 if key == "Down" else -1)) % len(entrants)])
        return True

    def on_drop(self, path: Path) -> bool:
        self._add_folder(path if path.is_dir() else path.parent)
        return True

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, (980, 540), "Mice")
        entrants = self._entrants
        listed = Rect(room.left, room.top, 250, room.h - 50)
        for index, row in self.pager.rows(canvas, listed, len(entrants), _ROW):
            entrant = entrants[index]
            name, chosen = name_of(entrant), entrant == self.selected
            cell(canvas, row, f"mouse {name}", partial(self._activate, entrant), selected=chosen)
            canvas.text(name, (row.left + 10, row.centery), theme.STRONG, width=row.w - 76)
            kind = "saved" if isinstance(entrant, SavedMouse) else "unsaved" if entrant in self._unsaved else "ours"
            canvas.text(kind, (row.right - 10, row.centery), theme.SMALL, theme.MUTED, "midright")
        foot = Rect(room.left, room.bottom - 38, room.w, 38)
        button(canvas, Rect(foot.topleft, (listed.w, foot.h)), "Add your own", self._add, key="A")
        form = Rect(listed.right + 28, room.top, room.w - listed.w - 28, listed.h)
        entries = [Entry("Close", "Esc", self.app.pop)]
        if isinstance(mouse := self.selected, SavedMouse):
            self._draw_form(canvas, form, mouse)
            button(canvas, Rect(form.left, foot.top, 100, foot.h), "Delete", partial(self._ask_to_delete, mouse))
            if self.verb == "Run":
                entries.append(Entry("Build and run", "B", partial(self._finish, build=True) if mouse.build else None))
        else:
            self._draw_about(canvas, form, mouse)
        entries.append(Entry(self.verb, "R", partial(self._finish, build=False), selected=True))
        button_row(canvas, foot, entries)

    def _draw_about(self, canvas: Canvas, room: Rect, mouse: str | Program) -> None:
        canvas.image(painting.robot(0, round(130 * canvas.scale)), (room.left + 40, room.top + 44))
        canvas.text(name_of(mouse), (room.left + 100, room.top + 14), theme.HEADING, theme.AMBER, width=room.w - 100)
        about = MICE[mouse].summary if isinstance(mouse, str) else str(mouse) if mouse in self._unsaved else _EXAMPLE
        below = canvas.paragraph(about, Rect(room.left + 100, room.top + 34, room.w - 100, 200))
        if isinstance(mouse, Program) and mouse in self._unsaved:
            button(canvas, Rect(room.left + 100, below + 12, 180, 36), "Save this mouse", partial(self._keep, mouse))
        elif not self.saved.mice:
            hint = "Any mouse written for mms runs unchanged. Choose Add your own, or drop its folder here."
            canvas.paragraph(hint, Rect(room.left, room.bottom - 60, room.w, 50), colour=theme.MUTED)

    def _draw_form(self, canvas: Canvas, room: Rect, mouse: SavedMouse) -> None:
        fields: tuple[tuple[str, str, Callable[[str], object], str], ...] = (
            ("Name", mouse.name, partial(self._type, "name"), ""),
            ("Folder", mouse.folder, self._type_folder, "Where its sources are"),
            ("Build command", mouse.build, partial(self._type, "build"), "gcc -o mouse *.c, or make; optional"),
            ("Run command", mouse.run, partial(self._type, "run"), "./mouse, or python mouse.py"),
        )
        for row, (label, value, change, hint) in enumerate(fields):
            area = Rect(room.left, room.top + 22 + 74 * row, room.w - 112 * (label == "Folder"), 36)
            canvas.text(label, (area.left, area.top - 12), theme.LABEL, theme.MUTED)
            longest = _LONGEST_NAME if label == "Name" else _LONGEST
            text_field(canvas, area, label, value, change, max_length=longest, placeholder=hint)
            if label == "Folder":
                button(canvas, Rect(area.right + 8, area.top, 104, area.h), "Browse", self._browse)
        label = "Score it on the maze's own start and goal, not the corner and centre of mms"
        box = Rect(room.left, room.top + 304, room.w, 28)
        checkbox(canvas, box, label, mouse.marked_goal, partial(self._set, "marked_goal"))
        canvas.text("Changes are saved as you make them.", (room.left, box.bottom + 24), theme.SMALL, theme.MUTED)

    def _change(self, change: Callable[[SavedMouse], SavedMouse]) -> None:
        assert isinstance(self.selected, SavedMouse)
        self.selected = self.saved.change(self.selected, change)

    def _set(self, field: str, value: Any) -> None:
        self._change(lambda mouse: replace(mouse, **{field: value}))

    def _type(self, field: str, text: str) -> None:
        self._set(field, text.strip())

    def _type_folder(self, text: str) -> None:
        if text.strip():
            self._move(typed_path(text))
        else:
            self._set("folder", "")

    def _move(self, folder: Path) -> None:
        self._change(lambda mouse: mouse.in_folder(folder))
        if name_of(self.selected).startswith(_NEW_NAME):
            with contextlib.suppress(InputError):  # that name is taken
                self._set("name", folder.name[:_LONGEST_NAME].strip())

    def _browse(self) -> None:
        def choose(folder: Path) -> None:
            self._move(folder)
            self.app.pop()

        assert isinstance(self.selected, SavedMouse)
        self.app.push(Browser(self.app, "Its folder", self.selected.directory or Path(), choose, wants_folder=True))

    def _add(self) -> None:
        self._select(self.saved.add(SavedMouse(_NEW_NAME)))
        self.controls.focus = "Folder"

    def _add_folder(self, folder: Path) -> None:
        if isinstance(self.selected, SavedMouse) and not self.selected.folder:
            self._move(folder)
        else:
            self._select(self.saved.add(SavedMouse(folder.name[:_LONGEST_NAME] or _NEW_NAME).in_folder(folder)))

    def _keep(self, program: Program) -> None:
        self._unsaved.clear()
        folder = (program.directory or Path()).absolute()
        self._select(self.saved.add(SavedMouse(_NEW_NAME, str(folder), run=str(program))))

    def _ask_to_delete(self, mouse: SavedMouse) -> None:
        def delete() -> None:
            self.saved.remove(mouse)
            self._select(self._entrants[0])

        answers = Choice("Cancel", key="Esc"), Choice("Delete it", delete, "D")
        self.app.push(Menu(self.app, f"Delete {mouse.name}?", answers, "Its folder and files stay as they are."))

    def _finish(self, *, build: bool) -> None:
        setup_for(self.selected, Setup())  # a mistake is told while the fields are still there to mend it
        self.app.pop()
        self.choose(self.selected, build)
