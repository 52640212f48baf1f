"""The boss's banner, over the board: its health and phase, its rule, and what it will do next."""

from pygame import Rect

from game.rules.state import State
from game.rules.strength import full_strength, strength
from game.rules.traits.bosses.common import Rages, is_reeling
from game.rules.traits.bosses.openings import open_to_weapons
from game.ui.battle import deeds
from game.ui.battle.board.figures import Figures
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.theme import BLUEPRINT_LINE, BONE, DANGER, DANGER_DARK, EMBER, INK, WHITE
from game.ui.kit.widgets import declare

HEIGHT = 64


def draw_banner(canvas: Canvas, rect: Rect, outlook: Outlook, advice: str, animated: Figures | None) -> None:
    """While a round is being shown, the health is that of the `animated` figures, and there is no forecast."""
    state = outlook.state
    if not (heads := deeds.heads(state)):
        return
    kind, room = state.kind(heads[0]), rect.inflate(-20, 0)
    turn = next((trait.at for trait in kind.traits if isinstance(trait, Rages)), None)
    deed = deeds.Deed("", 0) if animated else deeds.next_deed(outlook)
    health, most = animated.boss_health() if animated else strength(state), full_strength(state)
    canvas.box(rect, INK, DANGER_DARK if turn else DANGER)
    declare(canvas, Control("boss", rect, tip=advice))
    y = rect.y + 14
    name = canvas.text(kind.name, (room.x, y), theme.HEADING, BONE if turn else DANGER, width=240)
    phase = f"Phase 1, until {turn}" if turn else "Last phase"
    right = canvas.text(phase, (room.right, y), theme.LABEL, theme.MUTED, "midright").left - 76
    canvas.text(f"{health}/{most}", (right + 66, y), theme.STRONG, WHITE, "midright")
    _draw_bar(canvas, Rect(name.right + 12, y - 7, right - name.right - 12, 14), health, most, deed.loss, turn)
    line = f"If you do: it {deed.words}." if outlook.command else f"At End Turn it {deed.words}."
    spare = room.w - canvas.measure(line, theme.SMALL_STRONG) - 16
    for notice, tone in () if animated else _notices(state, heads):
        if canvas.measure(notice, theme.SMALL_STRONG) <= spare:
            room.width -= canvas.text(notice, (room.right, y + 20), theme.SMALL_STRONG, tone, "midright").w + 8
            break
    if deed.words:
        if outlook.command:
            canvas.fill(Rect(room.x - 4, y + 11, room.w + 4, 19), theme.BLUEPRINT)
        colour = BLUEPRINT_LINE if outlook.command else EMBER if deed.loss > 0 else WHITE
        canvas.text(line, (room.x, y + 20), theme.SMALL_STRONG, colour, width=room.w)
    canvas.text(kind.text, (room.x, y + 38), theme.SMALL, theme.STONE6, width=rect.w - 20)


def _notices(state: State, heads: list[int]) -> list[tuple[str, theme.Colour]]:
    """What hurts it just now, the longest way of saying so first."""
    opened = open_to_weapons(state)
    if not any(is_reeling(state, head) for head in heads):
        return [] if opened else [("Weapons hurt it only while it reels", theme.MUTED)]
    what = "it" if any(body in heads for body in opened) else "its tail"
    return [(f"Weapons and paid kills hurt {what} now", EMBER), ("Reeling", EMBER)]


def _draw_bar(canvas: Canvas, rect: Rect, health: int, most: int, loss: int, turn: int | None) -> None:
    def span(start: int, end: int) -> Rect:
        left, right = (rect.x + rect.w * max(0, min(most, points)) // most for points in sorted((start, end)))
        return Rect(left, rect.y, right - left, rect.h)

    canvas.fill(rect, theme.STONE2)
    canvas.fill(span(0, health), DANGER_DARK if turn else DANGER)
    canvas.fill(span(health, health - loss), theme.AMBER if loss > 0 else theme.GREEN)
    for point in range(1, most) if most * 8 <= rect.w else range(10, most, 10):
        canvas.fill(Rect(span(0, point).right, rect.y, 1, rect.h), INK)
    if turn:
        canvas.fill(Rect(span(0, turn).right - 1, rect.y - 3, 3, rect.h + 6), WHITE)
