"""The Paint tab: everything that can go on a tile."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pygame
from pygame import Rect

from game.content.level import EXPLORER, GROUND, catalog_of
from game.rules.catalog import Catalog
from game.session.editor.painter import Painter
from game.session.editor.palette import Swatch, groups
from game.ui.board.ground import Ground, paint_ground
from game.ui.kit import theme
from game.ui.kit.camera import ART, Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.memory import screen_cache
from game.ui.kit.pager import Pager, cell
from game.ui.kit.sprites import GRIDS
from game.ui.kit.widgets import columns

ACROSS = 8
_LABEL, _CARD = 22, 62


@screen_cache(8)
def _ground_picture(glyph: str, side: int) -> pygame.Surface:
    """The tile as the board paints it, between two pieces of floor."""
    tiles = np.full((3, 3), GROUND["."], np.uint8)
    tiles[1, 1] = GROUND[glyph]
    canvas, camera = Canvas(pygame.Surface((3 * side, 3 * side))), Camera(3, 3)
    canvas.scale = side / ART  # at its own scale, so small a canvas would cap the size of a tile
    camera.place(canvas, Rect(0, 0, 3 * ART + 1, 3 * ART + 1))
    paint_ground(canvas.surface, camera, Ground(tiles, scenery="cellars"))
    return canvas.surface.subsurface(camera.square((1, 1))).copy()


def shelf_height(count: int, width: int) -> int:
    return -(-count // ACROSS) * (width // ACROSS)


def draw_shelf(
    canvas: Canvas,
    room: Rect,
    swatches: Sequence[Swatch],
    choose: Callable[[Swatch], object],
    chosen: Swatch | None = None,
    party: Sequence[str] = (),
) -> None:
    """Explorers who are in the `party` wear the colour of their light."""
    pitch = room.w // ACROSS
    for place, swatch in enumerate(swatches):
        row, column = divmod(place, ACROSS)
        rect = Rect(room.x + column * pitch, room.y + row * pitch, pitch - 2, pitch - 2)
        cell(canvas, rect, _id_of(swatch), partial(choose, swatch), selected=swatch == chosen, tip=swatch.name)
        slot = party.index(swatch.kind) if swatch.kind in party else -1
        draw_icon(canvas, swatch.kind, rect, slot)
        if swatch == chosen:  # over the art, which hides the cell's own border
            canvas.box(rect.inflate(4, 4), None, theme.WHITE)
        if slot >= 0:
            canvas.glyph(slot, (rect.x + 6, rect.y + 6), 4)


def draw_icon(canvas: Canvas, name: str, rect: Rect, slot: int = -1) -> None:
    """Art that fills a whole tile is shrunk to fit."""
    canvas.sprite(name, rect.center, min(2, 32 / len(GRIDS[name])), slot=slot)


def _pages(shelves: dict[str, list[Swatch]], room: Rect) -> list[dict[str, list[Swatch]]]:
    """A group that is cut off goes on, under its name again, on the next page."""
    pages: list[dict[str, list[Swatch]]] = [{}]
    left, pitch = room.h, room.w // ACROSS
    for name, swatches in shelves.items():
        for first in range(0, len(swatches), ACROSS):
            if left < pitch + (0 if name in pages[-1] else _LABEL):
                pages.append({})
                left = room.h
            left -= pitch + (0 if name in pages[-1] else _LABEL)
            pages[-1].setdefault(name, []).extend(swatches[first : first + ACROSS])
    return pages


def draw_palette(canvas: Canvas, room: Rect, painter: Painter, party: Sequence[str], pager: Pager) -> None:
    top, chosen = room.top, None if painter.tool in ("move", "erase") else painter.swatch
    pages = _pages(groups(painter.bench.level), room)
    page = pages[pager.page(len(pages), 1, room).start]
    pager.draw(canvas, Rect(room.x, top - 5, room.w - 2, 22))
    for name, swatches in page.items():
        canvas.text(name, (room.x, top + 8), theme.LABEL, theme.MUTED)
        shelf = room.move_to(top=top + _LABEL - 4)
        if swatches[0].kind:
            draw_shelf(canvas, shelf, swatches, painter.choose_swatch, chosen, party)
        else:
            row = shelf.move_to(size=(room.w - 2, room.w // ACROSS - 2))
            _draw_ground(canvas, row, swatches, painter.choose_swatch, chosen)
        top += _LABEL + shelf_height(len(swatches), room.w)
    if room.bottom - top >= _CARD:
        focused = canvas.controls.find(canvas.controls.focus) or canvas.controls.under_pointer()
        known = (swatch for group in page.values() for swatch in group if focused and _id_of(swatch) == focused.name)
        card = Rect(room.x, top, room.w, room.bottom - top + 6)
        _draw_card(canvas, card, next(known, painter.swatch), catalog_of(painter.bench.level))


def _id_of(swatch: Swatch) -> str:
    """A mod's kinds may share a name."""
    return f"swatch {swatch.kind or swatch.glyph}"


def _draw_ground(
    canvas: Canvas, row: Rect, swatches: Sequence[Swatch], choose: Callable[[Swatch], object], chosen: Swatch | None
) -> None:
    for swatch, rect in zip(swatches, columns(row, len(swatches), 2), strict=True):
        cell(canvas, rect, _id_of(swatch), partial(choose, swatch), selected=swatch == chosen)
        canvas.image(_ground_picture(swatch.glyph, round(28 * canvas.scale)), (rect.x + 19, rect.centery))
        canvas.text(swatch.name.split()[0], (rect.x + 39, rect.centery), theme.SMALL_STRONG, width=rect.w - 41)


def _draw_card(canvas: Canvas, room: Rect, swatch: Swatch, known: Catalog) -> None:
    canvas.fill(Rect(room.x, room.y, room.w, 1), theme.STONE3)
    name = canvas.text(swatch.name, (room.x, room.y + 15), theme.STRONG, theme.WHITE, width=room.w)
    kind = known.kinds.get(swatch.kind)
    if kind and (kind.is_creature or swatch.glyph == EXPLORER):
        right = room.right
        for icon, value in ("fang", kind.bite), ("boot", kind.speed), ("heart", kind.hp):
            if value:
                right = canvas.text(str(value), (right, name.centery), theme.SMALL_STRONG, anchor="midright").left
                right = canvas.sprite(icon, (right - 2, name.centery), anchor="midright").left - 8
    canvas.paragraph(swatch.text, Rect(room.x, room.y + 26, room.w, room.h - 26), theme.SMALL, theme.MUTED)
