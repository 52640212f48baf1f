"""The look of a run's floor: a battle's, with the Candles, the party and any trouble with the save."""

from pygame import Rect

from game.session.modes.run_floor import RunFloor
from game.ui.battle import words
from game.ui.battle.layout import Layout
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.widgets import button
from game.ui.run import pieces
from game.ui.run.controller import draw_failure

_CANDLES_DRAWN = 3  # the top bar has room for no more, so more are given as a number


class RunLayout(Layout):
    help_text = (*words.HELP, ("Candles.", pieces.CANDLE_RULE))
    help_keys = (*words.KEYS, ("I", "Party and relics"))
    mode: RunFloor

    def draw(self, canvas: Canvas, outlook: Outlook, walk_out: Action | None) -> None:
        super().draw(canvas, outlook, walk_out)
        rect = Rect(26 + canvas.measure(self.mode.level.name, theme.TITLE), 6, 130, 32)
        self._draw_party_button(canvas, rect)
        draw_failure(canvas, self.mode.controller.failure, self.mode.controller.save)

    def _draw_party_button(self, canvas: Canvas, rect: Rect) -> None:
        left, most = self.mode.candles, self.mode.run.most_candles
        tip = f"{left} of {most} Candles. Click for the party's abilities and relics."
        button(canvas, rect, "", self.mode.controller.show_party, key="I", name="party", tip=tip)
        if most <= _CANDLES_DRAWN:
            pieces.candles(canvas, (rect.x + 6, rect.centery), left, most)
        else:
            end = pieces.candles(canvas, (rect.x + 8, rect.centery), left, 1).right
            canvas.text(f"×{left}", (end + 2, rect.centery), theme.STRONG, theme.AMBER)
        canvas.text("Party", (rect.x + 60, rect.centery), theme.SMALL_STRONG)
