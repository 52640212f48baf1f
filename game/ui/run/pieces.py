"""Small drawings that the screens of a run share."""

from pygame import Rect

from game.rules.catalog import Ability
from game.rules.hooks import Effect
from game.rules.state import Member
from game.ui.battle.panels.cards import health_bar, portrait
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Position
from game.ui.kit.sprites import GRIDS

ALARM_RULE = (
    "Each floor won raises the Alarm by 1: by 2 with 5 wounds at most, and not at all with over 11. "
    "A Candle lowers it by 1. Each level brings one more column, every second one of hunters, pays 5 more embers, "
    "and makes Candles dearer. Below 0 is a Lull, with fewer columns."
)
CANDLE_RULE = (
    "A floor costs one Candle if anyone falls or its job fails. It brings back the fallen, and mends all. "
    "The run ends when there is no Candle to pay with."
)


def icon(canvas: Canvas, name: str, centre: Position, size: int = 28, slot: int = 0, *, dim: bool = False) -> None:
    """A sprite at the largest whole zoom that keeps it near `size`."""
    zoom = max(1, round(size / (max(len(GRIDS[name]), len(GRIDS[name][0])) + 2)))
    canvas.sprite(name, centre, zoom, slot=slot, look="dim" if dim else "plain")


def candles(canvas: Canvas, midleft: Position, lit: int, most: int, zoom: int = 2) -> Rect:
    pitch = 8 * zoom
    for number in range(most):
        centre = midleft[0] + pitch * (number + 0.5), midleft[1]
        canvas.sprite("candle", centre, zoom, look="plain" if number < lit else "dim")
    return Rect(midleft[0], midleft[1] - pitch, pitch * most, 2 * pitch)


def price(canvas: Canvas, figure: str, midright: Position, *, is_met: bool = True) -> None:
    start = canvas.text(figure, midright, theme.NUMBER, theme.AMBER if is_met else theme.STONE5, "midright").left
    canvas.sprite("ember", (start - 3, midright[1]), anchor="midright", look="plain" if is_met else "dim")


def alcove(canvas: Canvas, rect: Rect, colour: theme.Colour) -> None:
    """A pool of light to show one thing in."""
    canvas.fill(rect, theme.INK)
    with canvas.clipped(rect):
        for band in range(1, 5):
            canvas.circle(rect.center, rect.h * (0.82 - 0.12 * band), theme.mix(theme.INK, colour, 0.07 * band))


def member_header(canvas: Canvas, rect: Rect, member: Member, slot: int, health: int) -> None:
    """A portrait, a name and a health bar, 72 high."""
    portrait(canvas, Rect(rect.x, rect.y, 72, 72), member.kind, slot, "plain" if health else "dim")
    canvas.glyph(slot, (rect.x + 91, rect.y + 13))
    canvas.text(member.name, (rect.x + 104, rect.y + 13), theme.HEADING, theme.SLOTS[slot].main, width=rect.w - 106)
    health_bar(canvas, Rect(rect.x + 83, rect.y + 28, min(150, rect.w - 124), 16), health, 0, member.max_hp)
    canvas.text(f"{health}/{member.max_hp}", (rect.right - 2, rect.y + 36), theme.STRONG, anchor="midright")


def entry(canvas: Canvas, rect: Rect, sprite: str, name: str, text: str, slot: int = 0, note: str = "") -> int:
    """An ability or a relic with its text; returns the y below it."""
    icon(canvas, sprite, (rect.x + 16, rect.y + 16), slot=slot)
    end = canvas.text(name, (rect.x + 40, rect.y + 10), theme.STRONG, theme.WHITE, width=rect.w - 40).right
    canvas.text(note, (end + 8, rect.y + 11), theme.SMALL, theme.AMBER, width=max(0, rect.right - end - 8))
    return canvas.paragraph(text, Rect(rect.x + 40, rect.y + 21, rect.w - 40, rect.h - 21), theme.SMALL, theme.STONE6)


def recharge(ability: Ability[Effect]) -> str:
    return f"every {ability.cooldown} rounds" if ability.cooldown > 1 else ""
