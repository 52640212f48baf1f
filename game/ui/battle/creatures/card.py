"""The card that a creature gets, once, on its first appearance."""

from collections.abc import Sequence

import numpy as np
from pygame import Rect

from game.rules.catalog import Catalog
from game.rules.components import KIND
from game.rules.state import State
from game.ui.battle.creatures import page
from game.ui.battle.creatures.page import Page
from game.ui.common.dialogs import Dialog
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button, shortcut
from game.ui.shell.app import App


def introduce(app: App, state: State) -> None:
    """Show the cards of the creatures on the board that have never been met, if there are any."""
    present = np.flatnonzero(np.bincount(state.entities.table[KIND, state.creatures()])).tolist()
    present.sort(key=lambda number: not state.catalog.by_number[number].boss)
    if strangers := app.profile.meet(state.catalog.keys[number] for number in present):
        app.push(Card(app, strangers, state.catalog))


class Card(Dialog):
    """One creature at a time. Space does nothing here, since it may have been meant for End Turn."""

    help_text = (("New creatures.", "Each is introduced once. The bestiary, on the title screen, keeps its page."),)
    help_keys = (("Enter", "Next"),)

    def __init__(self, app: App, creatures: Sequence[str], known: Catalog) -> None:
        super().__init__(app)
        self.creatures, self.known = creatures, known
        self.page = Page(creatures[0], known)
        app.speaker.play("bell")

    @property
    def number(self) -> int:
        return self.creatures.index(self.page.creature) + 1

    def go_on(self) -> None:
        if self.number < len(self.creatures):
            self.page = Page(self.creatures[self.number], self.known)
        else:
            self.app.pop()

    @property
    def is_moving(self) -> bool:
        return self.page.player.is_moving

    def update(self, seconds: float) -> None:
        self.page.player.update(seconds, self.app.settings)

    def draw(self, canvas: Canvas) -> None:
        count = len(self.creatures)
        room = self.frame(canvas, (page.WIDTH + 56, page.HEIGHT + 148), "Something new", theme.AMBER)
        self.page.draw(canvas, Rect(room.topleft, (page.WIDTH, page.HEIGHT)))
        place = Rect(0, 0, 160, 40).move_to(bottomright=room.bottomright)
        note = (f"{self.number} of {count}. " if count > 1 else "") + "The bestiary keeps this page."
        canvas.text(note, (room.x, place.centery), theme.SMALL, theme.MUTED)
        label = "Next" if self.number < count else "Got it"
        button(canvas, place, label, self.go_on, key="Enter", selected=True, name="next")
        shortcut(canvas, "Esc", self.app.pop)
