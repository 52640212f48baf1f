"""The inspector: what is under the cursor, which light it flows to, and what is about to happen to it."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect

from game.content.level import Level
from game.nav.field import steps_saved
from game.rules.aiming import can_use
from game.rules.commands import Move
from game.rules.components import NOBODY
from game.rules.terrain import CRACKED, FLOOR, Gait
from game.rules.world import WATER_DAMAGE
from game.ui.battle import facts, words, workings
from game.ui.battle.board.figures import shows_uses
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook
from game.ui.battle.panels.cards import portrait
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.sprites import GRIDS
from game.ui.kit.text import Span
from game.ui.kit.theme import BONE, INK, MUTED, SLOTS, STONE2, WHITE
from game.ui.kit.widgets import columns, panel

_steps_saved = lru_cache(maxsize=2)(steps_saved)


def has_subject(outlook: Outlook, orders: Orders) -> bool:
    """Whether there is more to say here than the ledger would. A preview that was asked for is the ledger's."""
    state = outlook.state
    if orders.armed or isinstance(outlook.command, Move) or not orders.cursor:
        return bool(orders.armed) and not outlook.command
    tile = state.board.tile(orders.cursor)
    if (body := state.body_at[tile]) != NOBODY:
        return body != orders.explorer and (not outlook.command or state.kind(body).is_creature)
    is_wet = (water := outlook.forecast.after.water) is not None and bool(water[tile])
    return not outlook.command and (state.fixture_at[tile] != NOBODY or state.terrain.at[tile] == CRACKED or is_wet)


def draw_inspector(canvas: Canvas, rect: Rect, outlook: Outlook, orders: Orders, level: Level) -> None:
    room, state = panel(canvas, rect).inflate(4, 4), outlook.state
    tile = state.board.tile(orders.cursor) if orders.cursor else None
    subjects = [] if tile is None else [e for e in (state.body_at[tile], state.fixture_at[tile]) if e != NOBODY]
    if tile is not None and subjects and not orders.armed:
        _entity(canvas, room, outlook.real, subjects[0], tile)
    elif tile is not None and state.terrain.at[tile] == CRACKED:
        saved = _steps_saved(state.board, tile)
        gain = "It opens a way where there is none." if saved is None else f"Going through saves up to {saved} steps."
        _topic(
            canvas,
            room,
            "cairn",
            "Cracked wall",
            ["Dig it with Hands, from next to it. ", (gain, WHITE), " Creatures will use the gap too."],
        )
    elif orders.armed:
        ability = state.catalog.abilities[orders.armed]
        _topic(canvas, room, ability.icon, ability.name, [ability.text], orders.explorer)
    elif tile is not None and state.terrain.at[tile] == FLOOR:
        _floor(canvas, room, outlook, tile)
    else:
        objective = words.task(state)
        about = (
            level.about
            or "Creatures run to the nearest light, blind to traps. Point at one to see why. F1 has the rules."
        )
        _topic(canvas, room, objective.icon, objective.name, [(objective.text, WHITE), "\n", about])


def _topic(canvas: Canvas, room: Rect, icon: str, title: str, spans: Sequence[Span], slot: int = 0) -> int:
    canvas.sprite(icon, (room.x + 18, room.y + 18), slot=slot)
    canvas.text(title, (room.x + 44, room.y + 18), theme.HEADING, width=room.w - 44)
    style = theme.BODY if canvas.paragraph_height(spans, room.w) <= room.h - 42 else theme.SMALL
    return canvas.paragraph(spans, Rect(room.x, room.y + 42, room.w, room.h - 42), style)


def _facts(canvas: Canvas, room: Rect, y: int, lines: Sequence[tuple[str, str]]) -> None:
    """(icon, sentence) from `y` down; as many as fit."""
    for icon, sentence in lines[: max(1, (room.bottom + 10 - y) // 19)]:
        canvas.sprite(icon, (room.x + 10, y + 10), 2 if len(GRIDS[icon]) < 10 else 1)
        canvas.text(sentence, (room.x + 26, y + 10), theme.SMALL_STRONG, WHITE, width=room.w - 26)
        y += 19


def _floor(canvas: Canvas, room: Rect, outlook: Outlook, tile: int) -> None:
    state, slot = outlook.state, int(outlook.landscape().basins[tile])
    wet, rising = (known.water is not None and known.water[tile] for known in (state, outlook.forecast.after))
    spans: list[Span] = ["No light reaches here."]
    if slot >= 0:
        spans = ["A creature here flows to ", words.light_name(outlook.planned, slot), "."]
    if (comer := outlook.forecast.after.body_at[tile]) != NOBODY and comer not in state.explorers():
        how = "stops" if comer < outlook.planned.entities.count else "comes out"
        spans += ["\n", (outlook.forecast.after.kind(comer).name, WHITE), f" {how} here if you end the turn."]
    if rising:
        warning = f"Ending a round here costs {WATER_DAMAGE} health." if wet else "It floods as this round ends."
        spans += ["\n", (warning, theme.FOAM)]
    _topic(
        canvas,
        Rect(room.topleft, (room.w, room.h - 50)),
        "drop" if rising else "boot",
        "Water" if wet else "Floor",
        spans,
    )
    _lights(canvas, Rect(room.x, room.bottom - 50, room.w, 50), outlook, tile, "walk", slot)


def _entity(canvas: Canvas, room: Rect, outlook: Outlook, entity: int, tile: int) -> None:
    state = outlook.state
    kind, health = state.kind(entity), state.entities.hp[entity]
    portrait(canvas, Rect(room.topleft, (56, 56)), state.key(entity), entity if entity in state.explorers() else None)
    family = kind.side if kind.is_creature else kind.name if words.name_of(state, entity) != kind.name else ""
    label = canvas.text(
        family, (room.right, room.y + 12), theme.LABEL, theme.GREEN if family == "brood" else theme.BONE_MID, "midright"
    )
    canvas.text(words.name_of(state, entity), (room.x + 66, room.y + 12), theme.HEADING, width=label.left - room.x - 70)
    stats = [("heart", health, "Health"), ("boot", state.entities.speed[entity], "Speed"), ("fang", kind.bite, "Bite")]
    if kind.side == "fixture":
        stats = [("stone", health, "uses left" if health > 1 else "use left")] if shows_uses(state, entity) else []
    x = room.x + 66
    for icon, value, name in stats:
        if value:
            x = canvas.sprite(icon, (x, room.y + 41), anchor="midleft").right + 1
            x = canvas.text(str(value), (x, room.y + 41), theme.STRONG, WHITE).right + 3
            x = canvas.text(name, (x, room.y + 42), theme.SMALL._replace(size=13), MUTED).right + 7
    about = kind.text
    if state.key(entity) == "stairs" and state.objective.rule.is_held:
        about = "The floor is won at once if the reliquary gets here. The party need not follow it."
    if entity in state.explorers():
        names = (state.catalog.abilities[key].name for key in state.setup.party[entity].abilities)
        about += f"\nAbilities: {', '.join(names)}."
    elif state.key(entity) == "nest" and can_use(state, entity):
        about += " A blast or a boulder destroys it; so do two uses of Hands, from next to it."
    y = canvas.paragraph(about, Rect(room.x, room.y + 62, room.w, 76), theme.SMALL, theme.STONE6) + 4
    fates = (workings.facts(outlook, entity) or facts.fate(outlook, entity)) + facts.sendings(state, tile)
    if kind.is_creature:
        target = int(outlook.targets[entity])
        _lights(
            canvas,
            Rect(room.x, y, room.w, 48),
            outlook,
            outlook.planned.entities.tile[entity] or tile,
            kind.gait,
            target,
        )
        y += 52
        fates += facts.course(outlook, entity)
    _facts(canvas, room, y, fates)


def _lights(canvas: Canvas, rect: Rect, outlook: Outlook, tile: int, gait: Gait, chosen: int) -> None:
    canvas.text("Steps to each light", (rect.x, rect.y + 8), theme.LABEL, MUTED)
    lights = outlook.steps_to_lights(tile, gait)[:5]
    for (light, steps), cell in zip(
        lights, columns(Rect(rect.x, rect.y + 20, rect.w, 28), max(3, len(lights)), 3), strict=False
    ):
        canvas.box(
            cell, STONE2 if light.slot == chosen else INK, SLOTS[light.slot].main if light.slot == chosen else INK
        )
        canvas.glyph(light.slot, (cell.x + 13, cell.centery), 5)
        count = words.steps_with_offset(steps, light.offset)
        end = canvas.text(
            count,
            (cell.right - 6, cell.centery),
            theme.SMALL_STRONG,
            WHITE if light.slot == chosen else MUTED,
            "midright",
        )
        if len(lights) <= 3:
            name, colour = words.name_of(outlook.planned, light.entity), BONE if light.slot == chosen else MUTED
            canvas.text(name, (cell.x + 23, cell.centery), theme.SMALL, colour, width=end.left - cell.x - 25)
