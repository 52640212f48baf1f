"""The end of the lessons: the third explorer joins."""

from pygame import Rect

from game.content.assets import catalog
from game.content.level import DEFAULT_PARTY
from game.ui.battle.panels.cards import portrait
from game.ui.common.dialogs import Choice, Menu
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.widgets import columns
from game.ui.shell.app import App


class TutorialEnding(Menu):
    banner_height = 112
    title_colour = theme.AMBER

    def __init__(self, app: App, go_on: Action, skip: Action, again: Action) -> None:
        text = (
            "Below, nests send a new column every round. Undo is free until you end the turn, Rewind takes back one "
            "round a floor, and F1 always has the rules.\nIn a run, each floor that you win raises the Alarm, "
            "unless you are badly mauled: the next has more columns, and pays more."
        )
        choices = [
            Choice("Hold a short floor together", go_on),
            Choice("Skip it", skip, "K"),
            Choice("Take the lessons again", again),
        ]
        super().__init__(app, f"The {catalog().kinds[DEFAULT_PARTY[-1]].name} joins you", choices, text)
        app.speaker.play("victory")

    def draw_banner(self, canvas: Canvas, room: Rect) -> None:
        for slot, (key, cell) in enumerate(zip(DEFAULT_PARTY, columns(room, len(DEFAULT_PARTY)), strict=True)):
            portrait(canvas, Rect(0, 0, 72, 72).move_to(midtop=cell.midtop), key, slot)
            name, colour = catalog().kinds[key].name, theme.SLOTS[slot].main
            canvas.text(name, (cell.centerx, cell.y + 88), theme.STRONG, colour, "center")
