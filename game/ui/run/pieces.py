"""Small drawings that the screens of a run share."""

from math import sin

from pygame import Rect

from game.content import campaign
from game.rules.catalog import Ability
from game.rules.hooks import Effect
from game.rules.state import Member
from game.session.run.model import Run
from game.session.run.recap import place
from game.session.run.rewards import Reward
from game.ui.battle.panels.cards import health_bar, portrait
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Position
from game.ui.kit.sprites import GRIDS
from game.ui.kit.widgets import declare

CANDLE_RULE = (
    "An explorer who falls costs a Candle, and returns on half health. Failing a floor's job costs one too. "
    "The run ends when there is no Candle to pay with, or when nobody gets out."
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


def trail(canvas: Canvas, room: Rect, seed: int, depth: int, floors: int, *, cleared: bool = False) -> None:
    """The run's floors from left to right, against the right of `room`."""
    pitch = 46
    for floor in range(floors):
        cell = Rect(room.right - pitch * (floors - floor) + 10, room.centery - 17, 36, 34)
        behind, here = floor < depth + cleared, floor == depth and not cleared
        if floor:
            canvas.fill(Rect(cell.x - 10, cell.centery - 1, 10, 2), theme.AMBER if behind or here else theme.STONE3)
        glow = theme.mix(theme.AMBER, theme.WHITE, 0.5 + 0.5 * sin(canvas.now * 3))
        border = glow if here else theme.SLOTS[0].dark if behind else theme.STONE3
        canvas.box(cell, theme.STONE2 if here else theme.INK, border)
        if campaign.is_boss(floor):
            canvas.sprite(campaign.act_of(floor).boss_for(seed), cell.center, 1.4, look="dim" if behind else "plain")
        else:
            colour = theme.WHITE if here else theme.AMBER if behind else theme.MUTED
            canvas.text(str(floor + 1), cell.center, theme.STRONG, colour, "center")
        declare(canvas, Control(f"floor {floor + 1}", cell, tip=f"Floor {floor + 1}: {place(seed, floor)}"))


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


def described(reward: Reward, run: Run) -> tuple[str, str, str, str]:
    """Its icon, its name, its text, and what sort of thing it is."""
    if reward.explorer is None:
        relic = run.catalog.relics[reward.key]
        return relic.icon, relic.name, relic.text, f"Relic of {relic.build}"
    ability, who = run.catalog.abilities[reward.key], run.party[reward.explorer].name
    sort = f"Upgrade for {who}" if ability.upgrades else f"New ability for {who}"
    return ability.icon, ability.name, ability.text, sort
