"""Making, naming, changing and deleting the lab's characters. Every change is kept at once."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.lab.characters import BY_HAND, LONGEST_NAME, LOOKS, Cast, Character
from game.nav.searches.request import Options
from game.session.stored import Stored
from game.ui.common.dialogs import Choice, Dialog, Menu
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Draft, Pointer
from game.ui.kit.form import Form
from game.ui.kit.pager import Pager, cell
from game.ui.kit.widgets import button, columns, text_field
from game.ui.lab.solver_menu import SolverMenu, draw_guess
from game.ui.shell.app import App

ROW_HEIGHT = 48
_LOOKS_A_ROW = 10


def draw_character(canvas: Canvas, row: Rect, character: Character) -> None:
    """Its picture, with its name over its solver."""
    canvas.sprite(character.look, (row.left + 24, row.centery))
    left, width = row.left + 48, row.w - 52
    canvas.text(character.name, (left, row.centery - 9), theme.STRONG, theme.WHITE, width=width)
    colour = theme.STONE6 if character.can_run else theme.RUST
    canvas.text(character.method, (left, row.centery + 10), theme.SMALL, colour, width=width)


class CharactersDialog(Dialog):
    """`done` is given whoever is chosen when it closes."""

    def __init__(self, app: App, cast: Stored[Cast], name: str, done: Callable[[Character], object]) -> None:
        super().__init__(app)
        cast.refresh()
        self.cast, self.done, self.pager, self.menu = cast, done, Pager("Characters"), SolverMenu()
        self._choose(name)

    @property
    def chosen(self) -> Character:
        return self.cast.value.named(self.name)

    def _choose(self, name: str) -> None:
        self.name = name
        self.pager.first = self.cast.value.characters.index(self.chosen)

    def change(self, field: str, value: object) -> None:
        name, new = self.chosen.name, replace(self.chosen, **{field: value})
        try:
            self.cast.change(lambda cast: cast.with_change(name, new))
        finally:  # a change that could not be written still holds
            if new in self.cast.value.characters:
                self.name = new.name

    def _add(self) -> None:
        self.cast.change(Cast.with_another)
        self._choose(self.cast.value.characters[-1].name)
        self.controls.focus = "Name"
        self.controls.draft = Draft("Name", self.name, self._rename, LONGEST_NAME)

    def _rename(self, text: str) -> None:
        self.change("name", text.strip())

    def _ask_to_delete(self) -> None:
        name = self.chosen.name
        delete = partial(self.cast.change, lambda cast: cast.without(name))
        answers = Choice("Keep", key="Esc"), Choice("Delete", delete, "D")
        self.app.push(Menu(self.app, f"Delete {name}?", answers))

    def _finish(self) -> None:
        self.app.pop()
        self.done(self.chosen)

    def on_pointer(self, event: Pointer) -> None:
        self.pager.take_pointer(event)

    def draw(self, canvas: Canvas) -> None:
        room, everyone = self.frame(canvas, (820, 600), "Characters"), self.cast.value.characters
        listing = Rect(room.left, room.top + 4, 280, room.h - 52)
        for index, row in self.pager.rows(canvas, listing, len(everyone), ROW_HEIGHT):
            one = everyone[index]
            cell(canvas, row, f"Character {one.name}", partial(self._choose, one.name), selected=one == self.chosen)
            draw_character(canvas, row, one)
        new, delete = columns(Rect(room.left, room.bottom - 38, listing.w, 38), 2)
        button(canvas, new, "New", self._add, key="N")
        button(canvas, delete, "Delete", self._ask_to_delete if everyone[1:] else None, key="D")
        self._draw_form(Form(canvas, Rect(listing.right + 28, room.top, room.w - listing.w - 28, listing.h)))
        button(canvas, Rect(room.right - 140, room.bottom - 38, 140, 38), "Done", self._finish, key="Esc")

    def _draw_form(self, form: Form) -> None:
        canvas, chosen = form.canvas, self.chosen
        form.heading("Name")
        text_field(canvas, form.row(32), "Name", chosen.name, self._rename, max_length=LONGEST_NAME)
        form.heading("Look")
        places = [place for _ in LOOKS[::_LOOKS_A_ROW] for place in columns(form.row(42, 2), _LOOKS_A_ROW, 2)]
        for look, place in zip(LOOKS, places, strict=False):
            cell(canvas, place, f"Look {look}", partial(self.change, "look", look), selected=look == chosen.look)
            canvas.sprite(look, place.center)
        self.menu.draw(form, chosen.solver, partial(self.change, "solver"), {BY_HAND: "None: I walk it myself"})
        draw_guess(form, chosen.solver, chosen.options(Options()), self.change)
