"""The next two waves."""

from collections import Counter
from itertools import groupby

from pygame import Rect

from game.rules.events import Appeared
from game.rules.world import coming_waves
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.widgets import columns, declare, panel

HEIGHT = 106


def draw_waves(canvas: Canvas, rect: Rect, outlook: Outlook) -> None:
    room, state = panel(canvas, rect, "Next waves"), outlook.planned
    rounds = [(number, list(waves)) for number, waves in groupby(coming_waves(state), lambda wave: wave.round)][:2]
    if not rounds:
        canvas.text("No more are coming.", (room.x, room.centery), colour=theme.MUTED)
    for (number, waves), cell in zip(rounds, columns(room.inflate(6, 4).move(0, 1), 2), strict=False):
        now = number == state.round
        canvas.box(cell, theme.STONE2 if now else theme.STONE1, theme.STONE2)
        heading = "This round" if now else f"Round {number}"
        canvas.text(heading, (cell.x + 8, cell.y + 13), theme.SMALL_STRONG, theme.BONE if now else theme.MUTED)
        counts = Counter(key for wave in waves for key in wave.creatures)
        tip = ", ".join(f"{count} {state.catalog.kinds[key].name}" for key, count in counts.items())
        if now:
            tip += ". They come out on the tiles marked +, and wait until you have had a turn."
            if not state.outcome and len(outlook.coming(Appeared)) < counts.total():
                canvas.text("capped", (cell.right - 6, cell.y + 13), theme.SMALL, theme.MUTED, "midright")
                tip += f" Some will not: the floor holds {state.setup.max_alive} at most."
        declare(canvas, Control(heading, cell, tip=tip))
        pitch = min(50, (cell.w - 8) // max(1, len(counts)))
        for place, (key, count) in enumerate(counts.items()):
            figure = canvas.sprite(key, (cell.x + 4 + pitch * place, cell.bottom - 22), anchor="midleft")
            if count > 1:
                corner = figure.right + min(10, pitch - 36), cell.bottom - 11
                canvas.text(f"×{count}", corner, theme.SMALL_STRONG, theme.WHITE, "midright", outlined=True)
