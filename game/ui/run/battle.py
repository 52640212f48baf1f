"""The look of a run's floor: a battle's, with the dare, the Candles, the party and any trouble with the save."""

from pygame import Rect

from game.content.story import Dare
from game.session.modes.run_floor import RunFloor
from game.ui.battle import words
from game.ui.battle.layout import Layout
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Control
from game.ui.kit.widgets import button, declare
from game.ui.run import pieces
from game.ui.run.controller import draw_failure

_DARE_HEIGHT = 28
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

    def draw_column(self, canvas: Canvas, column: Rect, outlook: Outlook) -> None:
        if self.mode.dare and not self.field:
            self._draw_dare(canvas, Rect(column.topleft, (column.w, _DARE_HEIGHT)), self.mode.dare, outlook)
            column = Rect(column.x, column.y + _DARE_HEIGHT + 4, column.w, column.h - _DARE_HEIGHT - 4)
        super().draw_column(canvas, column, outlook)

    def _draw_dare(self, canvas: Canvas, rect: Rect, dare: Dare, outlook: Outlook) -> None:
        count, coming = self.mode.dare_count(outlook)
        is_lost = dare.is_broken(count) or self.mode.state.failed
        if is_lost:
            status, colour = "Lost", theme.STONE4
        elif dare.is_broken(count + coming):
            status, colour = "At risk", theme.DANGER
        elif dare.most is not None:
            status, colour = f"{dare.most - count} spare" if dare.most else "", theme.AMBER
        elif dare.is_met(count):
            status, colour = "Done", theme.GREEN
        else:
            status = f"{count}{f'+{coming}' if coming else ''}/{dare.least}"
            colour = theme.GREEN if dare.is_met(count + coming) else theme.AMBER
        canvas.box(rect, theme.STONE1, theme.mix(colour, theme.INK, 0.4))
        canvas.sprite("dare", (rect.x + 15, rect.centery), look="dim" if is_lost else "plain")
        pieces.price(canvas, str(dare.pay), (rect.right - 8, rect.centery), is_met=not is_lost)
        end = canvas.text(status, (rect.right - 54, rect.centery), theme.SMALL_STRONG, colour, "midright").left
        ink = theme.STONE4 if is_lost else theme.BONE
        canvas.text(dare.text, (rect.x + 30, rect.centery), theme.SMALL, ink, width=end - rect.x - 34)
        tip = f"The dare, {dare.name}: {dare.text.lower()}, and keep the floor, for {dare.pay} embers. It is optional."
        declare(canvas, Control("dare", rect, tip=tip))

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
