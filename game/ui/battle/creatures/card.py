"""The card that a creature gets, once. A floor stops for only one that is plain, and others get a line."""

from collections.abc import Container

import numpy as np
from pygame import Rect

from game.rules.catalog import Catalog, Kind
from game.rules.components import KIND
from game.rules.hooks import Trait
from game.rules.state import State
from game.ui.battle.creatures import page
from game.ui.battle.creatures.page import Page
from game.ui.common.dialogs import Dialog
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button, shortcut
from game.ui.shell.app import App


def stranger(app: App, state: State, named: Container[str]) -> str:
    """A kind on the board that has had no card and is not `named`, if any: a boss, or else the oddest."""
    present = np.flatnonzero(np.bincount(state.entities.table[KIND, state.creatures()])).tolist()
    kinds = state.catalog.kinds
    keys = map(state.catalog.keys.__getitem__, present)
    unmet = (key for key in keys if key not in named and not app.profile.has_met(key))
    return max(unmet, key=lambda key: (kinds[key].boss, not is_plain(kinds[key])), default="")


def is_plain(kind: Kind[Trait]) -> bool:
    """It only walks downhill and bites."""
    return not (kind.traits or kind.flies or kind.reach > 1) and kind.gait == "walk"


def introduce(app: App, creature: str, known: Catalog) -> None:
    app.profile.meet([creature])
    app.push(Card(app, creature, known))


class Card(Dialog):
    """Space does nothing here, since it may have been meant for End Turn."""

    help_text = (("New creatures.", "Each is introduced once. The bestiary, on the title screen, keeps its page."),)
    help_keys = (("Enter", "Go on"),)

    def __init__(self, app: App, creature: str, known: Catalog) -> None:
        super().__init__(app)
        self.page = Page(creature, known)
        app.speaker.play("bell")

    @property
    def is_moving(self) -> bool:
        return self.page.player.is_moving

    def update(self, seconds: float) -> None:
        self.page.player.update(seconds, self.app.settings)

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, (page.WIDTH + 56, page.HEIGHT + 148), "Something new", theme.AMBER)
        self.page.draw(canvas, Rect(room.topleft, (page.WIDTH, page.HEIGHT)))
        place = Rect(0, 0, 160, 40).move_to(bottomright=room.bottomright)
        canvas.text("The bestiary keeps this page.", (room.x, place.centery), theme.SMALL, theme.MUTED)
        button(canvas, place, "Got it", self.app.pop, key="Enter", selected=True, name="next")
        shortcut(canvas, "Esc", self.app.pop)
