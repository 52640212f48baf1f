"""The overlay's column: which field is shown, the tile under the cursor, and the memo's real figures."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pygame
from pygame import Rect

from game.kernels import Ints
from game.nav import NavigationService, Point
from game.rules.components import NOBODY
from game.rules.state import FieldKey
from game.rules.terrain import Gait
from game.ui.battle import words
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.memory import screen_cache
from game.ui.kit.theme import BONE, DANGER, INK, MUTED, SLOTS, WHITE
from game.ui.kit.widgets import choices, columns, declare, keycap, panel, shortcut

GAITS: dict[Gait, str] = {"walk": "Walk", "dig": "Tunnel", "phase": "Phase"}
_LEVELS = 48  # shades of each light in a thumbnail
_PALETTE = [INK, *(theme.mix(INK, slot.main, 0.2 + 0.8 * 0.93**level) for slot in SLOTS for level in range(_LEVELS))]


def draw_field_panels(
    canvas: Canvas,
    column: Rect,
    outlook: Outlook,
    cursor: Point | None,
    field: FieldKey,
    show: Callable[[FieldKey], None],
) -> None:
    fields, tile = Rect(column.topleft, (column.w, 268)), Rect(column.x, column.y + 274, column.w, 152)
    _draw_fields(canvas, panel(canvas, fields), outlook, field, show)
    _draw_tile(canvas, tile, outlook, cursor, field)
    _draw_memo(canvas, panel(canvas, Rect(column.x, tile.bottom + 6, column.w, 176)), outlook.state.navigation)


def _draw_fields(
    canvas: Canvas, room: Rect, outlook: Outlook, field: FieldKey, show: Callable[[FieldKey], None]
) -> None:
    canvas.text("Field shown", (room.x, room.y + 11), theme.HEADING)
    keycap(canvas, "V", (room.right, room.y + 11))
    quarries, gaits = [NOBODY, *outlook.state.explorers()], list(GAITS)
    cells = [cell for row in (0, 1) for cell in columns(Rect(room.x, room.y + 28 + 94 * row, room.w, 90), 2, 4)]
    for quarry, cell in zip(quarries, cells, strict=False):
        course, chosen = field._replace(quarry=quarry), quarry == field.quarry
        lit = declare(canvas, Control(f"field {quarry}", cell, partial(show, course)))
        canvas.box(cell, theme.STONE2 if chosen else INK, BONE if chosen else theme.STONE4 if lit else theme.STONE2)
        if quarry != NOBODY:
            canvas.glyph(quarry, (cell.x + 14, cell.y + 14), 5)
        name = "Combined" if quarry == NOBODY else words.name_of(outlook.state, quarry)
        canvas.text(
            name, (cell.x + (10 if quarry == NOBODY else 26), cell.y + 14), theme.SMALL_STRONG, width=cell.w - 32
        )
        canvas.image(_thumbnail(outlook, course, canvas.pixel((cell.w - 16, 60))), (cell.centerx, cell.y + 56))
    following = quarries[(quarries.index(field.quarry) + 1) % len(quarries)] if field.quarry in quarries else NOBODY
    shortcut(canvas, "V", partial(show, field._replace(quarry=following)))
    row, place = Rect(room.x, room.bottom - 28, room.w - 26, 28), gaits.index(field.gait)
    choices(canvas, row, list(GAITS.values()), place, lambda index: show(field._replace(gait=gaits[index])))
    keycap(canvas, "G", (room.right, row.centery))
    shortcut(canvas, "G", partial(show, field._replace(gait=gaits[(place + 1) % len(gaits)])))


@screen_cache(4)
def _thumbnail(outlook: Outlook, course: FieldKey, room: tuple[int, int]) -> pygame.Surface:
    board = outlook.state.board
    zoom = min(room[0] / board.width, room[1] / board.height)
    zoom, skip = int(zoom) or zoom, int(1 / zoom) or 1

    def sampled(tiles: Ints) -> Ints:
        return board.unpad(tiles)[::skip, ::skip].T

    if own := [(light, steps) for light, steps in outlook.fields(course.gait) if light.entity == course.quarry]:
        heights = sampled(own[0][1])
        basins = np.where(heights >= 0, own[0][0].slot, -1)
    else:
        heights, basins = map(sampled, outlook.landscape(course)[:2])
    if outlook.lit is not None:
        basins = np.where(board.unpad(outlook.lit)[::skip, ::skip].T, basins, -1)
    levels = np.minimum(heights.clip(0, 2**20) * _LEVELS // (board.width + board.height), _LEVELS - 1)
    image = pygame.surfarray.make_surface(((basins * _LEVELS + levels + 1) * (basins >= 0)).astype(np.uint8))
    image.set_palette(_PALETTE)
    image.set_colorkey(0)
    return pygame.transform.scale(image, (max(1, board.width * zoom), max(1, board.height * zoom)))


def _draw_tile(canvas: Canvas, rect: Rect, outlook: Outlook, cursor: Point | None, field: FieldKey) -> None:
    room = panel(canvas, rect, f"Tile {cursor[0]},{cursor[1]}" if cursor else "Tile")
    tile = outlook.state.board.tile(cursor) if cursor else 0
    lights = [(light, steps) for light, steps in outlook.steps_to_lights(tile, field.gait) if steps >= 0]
    if not lights:
        legend = (
            "A number is the steps to the nearest light, and a dart points downhill. "
            "Two-coloured lines are ridges, where two basins meet. Point at a tile to compare the lights."
        )
        canvas.paragraph(legend, room, theme.SMALL, theme.STONE6)
        return
    canvas.text("Steps", (room.right, room.y - 15), theme.LABEL, MUTED, "midright")
    height, longest = min(steps + light.offset for light, steps in lights), max(1, *(steps for _, steps in lights))
    for row, (light, steps) in enumerate(lights[:4]):
        y, nearest = room.y + 8 + 20 * row, steps + light.offset == height
        canvas.glyph(light.slot, (room.x + 6, y), 5)
        name = words.name_of(outlook.planned, light.entity)
        canvas.text(name, (room.x + 20, y), theme.SMALL_STRONG, WHITE if nearest else MUTED, width=84)
        canvas.fill(Rect(room.x + 108, y - 5, 144, 10), INK)
        canvas.fill(
            Rect(room.x + 108, y - 5, 144 * steps // longest, 10),
            SLOTS[light.slot].main if nearest else SLOTS[light.slot].dark,
        )
        canvas.text(
            words.steps_with_offset(steps, light.offset),
            (room.right, y),
            theme.SMALL_STRONG,
            WHITE if nearest else MUTED,
            "midright",
        )
    tied = sum(steps + light.offset == height for light, steps in lights) > 1
    basin = words.light_name(outlook.planned, int(outlook.landscape(FieldKey(field.gait)).basins[tile]))
    verdict = [
        (f"Height {height}".replace("-", "−"), WHITE),
        ": a tie, which drains to " if tied else ": drains to ",
        basin,
    ]
    canvas.paragraph(verdict, Rect(room.x, room.bottom - 19, room.w, 20), theme.SMALL)


def _draw_memo(canvas: Canvas, room: Rect, memo: NavigationService) -> None:
    canvas.text("Field cache", (room.x, room.y + 11), theme.HEADING)
    rate = memo.hits / max(1, memo.hits + memo.misses)
    figures = (
        (f"{memo.hits:,}", "Hits", WHITE),
        (f"{memo.misses:,}", "Misses", DANGER),
        (f"{rate:.0%}", "Hit rate", WHITE),
    )
    for (figure, label, colour), cell in zip(figures, columns(room, 3), strict=True):
        canvas.text(figure, (cell.x, room.y + 41), theme.NUMBER._replace(size=24), colour, width=cell.w)
        canvas.text(label, (cell.x, room.y + 64), theme.SMALL, MUTED)
    pitch = room.w / (memo.recent.maxlen or 1)
    for place, hit in enumerate(memo.recent):
        tall = 7 if hit else 18
        canvas.fill(Rect(room.x + round(place * pitch), room.y + 95 - tall, 4, tall), theme.STONE5 if hit else DANGER)
    rows = {
        "Fields stored": f"{memo.stored_fields:,}",
        "Memory": f"{memo.stored_bytes / 2**20:.2f} of {memo.max_bytes / 2**20:.0f} MB",
        "Last search": f"{memo.last_search_seconds * 1000:.3f} ms",
    }
    for row, (label, value) in enumerate(rows.items()):
        canvas.text(label, (room.x, room.y + 110 + 19 * row), theme.SMALL, MUTED)
        canvas.text(value, (room.right, room.y + 110 + 19 * row), theme.SMALL_STRONG, anchor="midright")
