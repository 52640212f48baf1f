"""Choosing a starting kit, and the feats that open them."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.content import story
from game.content.assets import catalog
from game.content.story import Kit
from game.session.run.records import Records
from game.ui.common.dialogs import Dialog
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.text import Span
from game.ui.kit.widgets import button, columns, declare
from game.ui.run import deal_words, pieces
from game.ui.shell.app import App

_ACROSS, _HEIGHT = 4, 150
_DRAWS = {"third": "Everyone starts with their third ability.", "rare": "Start with a rare relic, chosen by the seed."}


def _gift(kit: Kit) -> str:
    relics = catalog().relics
    gains = [relics[gain.key].text for gain in kit.deal.gains]
    return " ".join([*gains, *(_DRAWS[draw] for draw in dict.fromkeys(kit.deal.draws))])


class KitDialog(Dialog):
    help_text = (("Kits.", "Each gives up as much as it gains. A feat opens it, at any difficulty and length."),)

    def __init__(self, app: App, records: Records, chosen: str, candles: int, choose: Callable[[str], object]) -> None:
        super().__init__(app)
        self.records, self.chosen, self.candles, self._choose = records, chosen, candles, choose
        self.controls.focus = f"kit {chosen or 'none'}"

    def choose(self, key: str) -> None:
        self._choose(key)
        self.app.pop()

    def draw(self, canvas: Canvas) -> None:
        kits = story.kits()
        rows = -(-len(kits) // _ACROSS)
        room = self.frame(canvas, (1240, 140 + rows * (_HEIGHT + 8)), "Starting kits")
        cells = columns(Rect(room.topleft, (room.w, _HEIGHT)), _ACROSS, 8)
        for place, key in enumerate(kits):
            self._draw_kit(canvas, cells[place % _ACROSS].move(0, place // _ACROSS * (_HEIGHT + 8)), key)
        plain, close = columns(Rect(room.centerx - 200, room.bottom - 36, 400, 40), 2)
        button(canvas, plain, "No kit", partial(self.choose, ""), name="kit none", selected=not self.chosen)
        button(canvas, close, "Close", self.app.pop, key="Esc", name="close")

    def _draw_kit(self, canvas: Canvas, card: Rect, key: str) -> None:
        kit, is_open = story.kits()[key], self.records.is_open(key)
        is_usable = is_open and self.candles + kit.deal.candles >= 0
        lit = declare(canvas, Control(f"kit {key}", card, partial(self.choose, key) if is_usable else None))
        rim = theme.AMBER if key == self.chosen else theme.STONE5 if lit else theme.STONE4 if is_open else theme.STONE2
        canvas.box(card, theme.STONE2 if is_usable else theme.INK, rim)
        pieces.icon(canvas, kit.icon, (card.x + 26, card.y + 22), 28, dim=not is_open)
        room = Rect(card.x + 12, card.y + 8, card.w - 20, card.h - 16)
        canvas.text(kit.name, (room.x + 34, room.y + 14), theme.HEADING, theme.WHITE if is_open else theme.STONE5)
        spans: list[Span] = [*deal_words.terms(kit.deal), "\n", _gift(kit)]
        canvas.paragraph(spans, Rect(room.x, room.y + 30, room.w, room.h - 46), theme.SMALL, theme.STONE6)
        if not is_usable:
            feat = f"{kit.feat} ({self.records.progress(key)}/{kit.least})"
            line = "Too few Candles at this Peril" if is_open else feat
            canvas.text(line, (card.x + 12, room.bottom - 8), theme.SMALL_STRONG, theme.AMBER, width=card.w - 20)
