"""Victory and defeat."""

from collections.abc import Sequence

from pygame import Rect

from game.rules.state import State
from game.session.modes.mode import Verdict
from game.ui.battle import words
from game.ui.battle.panels.cards import portrait
from game.ui.common.dialogs import Choice, Menu
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.shell.app import App


class Ending(Menu):
    banner_height = 132

    def __init__(self, app: App, state: State, choices: Sequence[Choice], verdict: Verdict) -> None:
        title, text, lost = verdict
        super().__init__(app, title, choices, text)
        self.state = state
        self._pays = state.objective.pays and not lost
        self.banner_height += 30 if self._pays else 0
        self.title_colour = theme.DANGER if lost else theme.AMBER
        app.speaker.play("defeat" if lost else "victory")

    def draw_banner(self, canvas: Canvas, room: Rect) -> None:
        party = self.state.setup.party
        for explorer, member in enumerate(party):
            x, health = room.centerx + round(130 * (explorer - (len(party) - 1) / 2)), self.state.entities.hp[explorer]
            portrait(canvas, Rect(x - 36, room.y, 72, 72), member.kind, explorer, "plain" if health else "dim")
            canvas.text(member.name, (x, room.y + 88), theme.STRONG, theme.SLOTS[explorer].main, "center", width=124)
            fate = f"{health}/{member.max_hp} health" if health else "Fallen"
            canvas.text(fate, (x, room.y + 108), theme.SMALL, theme.MUTED if health else theme.DANGER, "center")
        if self._pays:
            embers = f"{words.signed(self.state.embers).lstrip('+')} {'ember' if self.state.embers == 1 else 'embers'}"
            line = canvas.text(embers, (room.centerx + 11, room.y + 140), theme.NUMBER, theme.EMBER, "center")
            canvas.sprite("ember", (line.left - 4, line.centery), anchor="midright")
