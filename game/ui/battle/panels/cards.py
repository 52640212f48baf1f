"""A card for each explorer and each shrine: health now and after End Turn, what is left of the turn, and who chases."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from game.rules.commands import spent, why_not
from game.rules.components import Flaring, Guard
from game.rules.lights import beacons
from game.rules.state import State
from game.rules.world import next_burn
from game.ui.battle import rush, words
from game.ui.battle.bites import is_in_the_way
from game.ui.battle.board import blueprint
from game.ui.battle.board.figures import MOST_PIPS, in_proportion
from game.ui.battle.flare import flare_button, flare_key, flarer
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Control
from game.ui.kit.memory import screen_cache
from game.ui.kit.sprites import GRIDS, Look
from game.ui.kit.theme import BONE, DANGER, INK, MUTED, SLOTS, STONE1, STONE2, STONE4, Colour
from game.ui.kit.widgets import declare

HEIGHT, GAP = 68, 5
_SHRINE_HEIGHT, _MOST_SHRINES, _FLARE_WIDTH, _RUSH_HEIGHT = 50, 2, 54, 24


def portrait(canvas: Canvas, rect: Rect, name: str, slot: int | None = None, look: Look = "plain") -> None:
    fill, border = (STONE2, theme.STONE3) if slot is None else (SLOTS[slot].floor_ramp[2], SLOTS[slot].dark)
    canvas.box(rect, fill if look == "plain" else INK, border if look == "plain" else STONE2)
    canvas.sprite(
        name, rect.center, max(1, (rect.w - 4) // max(17, len(GRIDS[name][0]) + 1)), slot=slot or 0, look=look
    )


def health_bar(canvas: Canvas, rect: Rect, health: int, threatened: int, most: int, colour: Colour = BONE) -> None:
    if most > MOST_PIPS:
        health, threatened, most = in_proportion(health, threatened, most)
    canvas.image(_bar(rect.size, health, threatened, most, colour, canvas.scale), rect.topleft, "topleft")


@screen_cache(16)
def _bar(size: tuple[int, int], health: int, threatened: int, most: int, colour: Colour, scale: float) -> Surface:
    pitch = min(18, size[0] // most)
    canvas = Canvas(Surface((round((pitch * most + 2) * scale), round(size[1] * scale))))
    canvas.scale = scale
    canvas.surface.fill(INK)
    for point in range(most):
        cell = Rect(2 + pitch * point, 2, pitch - 2, size[1] - 4)
        if point >= health:
            canvas.box(cell, INK, theme.STONE3, 1)
        elif point >= health - threatened:  # hatched as well as red
            canvas.fill(cell, theme.DANGER_DARK)
            with canvas.clipped(cell):
                for x in range(cell.left - cell.h, cell.right, 7):
                    canvas.line([(x, cell.bottom), (x + cell.h, cell.top)], DANGER, 3)
        else:
            canvas.fill(cell, colour)
            canvas.fill(Rect(cell.x, cell.bottom - 4, cell.w, 4), theme.mix(colour, INK, 0.25))
    return canvas.surface


def draw_cards(
    canvas: Canvas,
    column: Rect,
    outlook: Outlook,
    selected: int,
    select: Callable[[int], None],
    flare: Callable[[int], None] | None = None,
) -> int:
    """Returns the y below them."""
    state, top = outlook.state, column.top
    for explorer, member in enumerate(state.setup.party):
        rect = Rect(column.left, top, column.w, HEIGHT)
        present, colour = explorer in state.explorers(), SLOTS[explorer].main
        lit = declare(canvas, Control(f"explorer {explorer}", rect, partial(select, explorer) if present else None))
        chosen = present and explorer == selected
        canvas.box(rect, STONE2 if chosen else STONE1, colour if chosen else STONE4 if lit else STONE2)
        alive = present or explorer in state.escaped
        portrait(canvas, Rect(rect.x + 6, rect.y + 6, 56, 56), member.kind, explorer, "plain" if alive else "dim")
        _draw_name(canvas, rect, member.name, explorer, colour if alive else STONE4)
        if present:
            _draw_health(canvas, rect, outlook.real, explorer, BONE)
            _draw_turn(canvas, rect, outlook.real, explorer)
            _draw_flare(canvas, rect, state, explorer, partial(flare, explorer) if flare else None)
        else:
            fate, ink = ("Got out", BONE) if alive else ("Fallen", DANGER)
            canvas.text(fate, (rect.x + 72, rect.y + 44), theme.STRONG, ink)
        top = rect.bottom + GAP
    shrines = [friend for friend in outlook.friends if friend not in state.party]
    for place, shrine in enumerate(shrines[:_MOST_SHRINES]):
        _draw_shrine(canvas, Rect(column.left, top, column.w, _SHRINE_HEIGHT), outlook.real, shrine, place)
        top += _SHRINE_HEIGHT + GAP
    if shrines and rush.is_coming(state):
        _draw_rush(canvas, Rect(column.left, top - GAP + 1, column.w, _RUSH_HEIGHT), outlook)
        top += _RUSH_HEIGHT + 1
    return top


def _draw_rush(canvas: Canvas, rect: Rect, outlook: Outlook) -> None:
    """In blueprint, if a previewed command would change it."""
    coming, y = rush.rush_of(outlook), rect.centery
    tip = (
        f"When the last round ends, each shrine takes 1 for every {coming.each} creatures left. "
        "This counts those that survive this round, and the waves still to come."
    )
    declare(canvas, Control("rush", rect, tip=tip))
    colour = DANGER if coming.too_many else theme.AMBER if coming.harm else MUTED
    if coming != rush.rush_of(outlook.real):
        blueprint.box(canvas, rect, blueprint.DARK)
    else:
        canvas.box(rect, STONE1, theme.mix(colour, INK, 0.5))
    left = canvas.text(f"Last rush of {coming.creatures:,}", (rect.x + 10, y), theme.SMALL_STRONG).right
    left = canvas.sprite("heart", (left + 6, y), anchor="midleft").right
    canvas.text(words.signed(-coming.harm), (left + 2, y), theme.STRONG, colour)
    if coming.too_many:
        canvas.text(f"kill {coming.too_many:,} to hold", (rect.right - 10, y), theme.SMALL_STRONG, colour, "midright")


def _draw_shrine(canvas: Canvas, rect: Rect, outlook: Outlook, shrine: int, place: int) -> None:
    state = outlook.state
    kind, slot = state.kind(shrine), beacons(state, shrine)[0].slot
    declare(canvas, Control(f"shrine {place}", rect, tip=kind.text))
    threatened = outlook.damage[shrine]
    canvas.box(
        rect, theme.mix(STONE1, theme.DANGER_DARK, 0.25) if threatened else STONE1, DANGER if threatened else STONE2
    )
    canvas.sprite(state.key(shrine), (rect.x + 34, rect.centery), slot=slot)
    _draw_name(canvas, rect, words.name_of(state, shrine), slot, SLOTS[slot].main)
    _draw_health(canvas, rect, outlook, shrine, SLOTS[slot].main)


def _draw_name(canvas: Canvas, rect: Rect, name: str, slot: int, colour: Colour) -> None:
    canvas.glyph(slot, (rect.x + 78, rect.y + 16))
    canvas.text(name, (rect.x + 91, rect.y + 16), theme.HEADING, colour, width=146)


def _draw_health(canvas: Canvas, rect: Rect, outlook: Outlook, entity: int, colour: Colour) -> None:
    state, right = outlook.state, rect.right - 10
    health, most, threatened = state.entities.hp[entity], state.max_hp(entity), outlook.damage[entity]
    if not outlook.chasers[entity] and is_in_the_way(outlook, entity):
        canvas.text("in the way", (right, rect.y + 16), theme.SMALL_STRONG, DANGER, "midright")
    else:
        word = canvas.text("chasing", (right, rect.y + 16), theme.SMALL, MUTED, "midright")
        canvas.text(f"{outlook.chasers[entity]:,}", (word.left - 5, rect.y + 16), theme.SMALL_STRONG, anchor="midright")
    health_bar(canvas, Rect(rect.x + 70, rect.y + 28, 150, 14), health, threatened, most, colour)
    total = canvas.text(f"{health}/{most}", (right, rect.y + 33), theme.STRONG, anchor="midright")
    if threatened:
        loss = "Falls" if entity in outlook.deaths else f"−{threatened}"
        canvas.text(loss, (total.left - 8, rect.y + 33), theme.STRONG, DANGER, "midright")


def _draw_turn(canvas: Canvas, rect: Rect, outlook: Outlook, explorer: int) -> None:
    state, y, right = outlook.state, rect.y + 54, rect.right - _FLARE_WIDTH - 9
    used = spent(state, explorer)
    for x, icon, label, gone in (72, "boot", "Move", used.move), (132, "fang", "Act", used.action):
        canvas.sprite(icon, (rect.x + x + 7, y), look="dim" if gone else "plain")
        place = canvas.text(label, (rect.x + x + 20, y), theme.SMALL_STRONG, STONE4 if gone else BONE)
        if gone:
            canvas.fill(Rect(place.left, place.centery, place.w, 2), STONE4)
    flaring, guard = state.entities.get(explorer, Flaring), state.entities.get(explorer, Guard)
    offset = beacons(state, explorer)[0].offset - (flaring.offset if flaring else 0)
    parts = ["Loud" if offset < 0 else "Quiet" if offset else "", f"block {guard.amount}" if guard else ""]
    status = ", ".join(filter(None, parts)).capitalize()
    canvas.text(status, (right, y), theme.Style(12, 600), SLOTS[explorer].main, "midright", width=right - rect.x - 178)


def _draw_flare(canvas: Canvas, card: Rect, state: State, explorer: int, flare: Action | None) -> None:
    key, holder = flare_key(state, explorer), flarer(state)
    if (
        not key
        or state.outcome
        or (holder is None and why_not(state, explorer, key))
        or not (flare or holder == explorer)
    ):
        return
    rect, colour = Rect(card.right - _FLARE_WIDTH - 5, card.bottom - 25, _FLARE_WIDTH, 21), SLOTS[explorer].main
    lit = declare(canvas, Control(flare_button(explorer), rect, flare))
    if holder == explorer:
        canvas.box(rect, colour, theme.WHITE if lit else colour)
    else:
        edge = theme.EMBER if holder is None or lit else STONE4
        canvas.box(rect, theme.mix(INK, edge, 0.5 if lit else 0.2), edge)
    word, ink = ("Flaring", INK) if holder == explorer else ("Flare", BONE)
    if holder != explorer and (burn := next_burn(state, explorer)):
        word, ink = f"Hot −{burn}", theme.DANGER
    canvas.text(word, rect.center, theme.Style(13, 700), ink, "center")
