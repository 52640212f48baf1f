"""The level on screen, lit as the battle will be. It is painted again only when the level or the view changes.

A large map is surveyed and painted on another thread once the stroke has ended. Until then, it shows as a wash.
"""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect

from game.background import Worker
from game.content.level import Level
from game.files import counted
from game.nav import Point
from game.rules.state import State
from game.rules.terrain import WALL
from game.session.editor import edits
from game.session.editor.analysis import LevelAnalysis, analyse
from game.session.editor.painter import Painter
from game.ui.battle.board import badges, marks, overlay, paths
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.battle.board.figures import Figures
from game.ui.battle.outlook import Outlook
from game.ui.battle.thumbnail import paint_lit
from game.ui.board.ground import crop
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.sprites import sprite

_LARGE = 30_000  # tiles; a smaller map is lit within the frame
_SMALLEST_GRID = 10  # pixels a tile


class Pin(NamedTuple):
    """A label on a tile."""

    point: Point
    text: str
    colour: theme.Colour


class _View(NamedTuple):
    """All that a picture depends on, besides the level."""

    shows_field: bool
    shows_forecast: bool
    origin: tuple[int, int]
    tile_size: float
    window_size: tuple[int, int]


class _Picture(NamedTuple):
    view: _View
    layer: pygame.Surface
    over_figures: list[Stamp]


class MapView:
    def __init__(self, level: Level) -> None:
        self.camera = Camera(*edits.size_of(level))
        self.shows_field = False
        self.shows_forecast = False
        self.analysis = analyse(level)
        self._picture: _Picture | None = None
        self._worker = Worker()
        self._shows_wash = False

    def show(self, level: Level, *, mid_stroke: bool = False, at_once: bool = False) -> None:
        self._worker.poll()
        if level is self.analysis.level and not self._worker.busy:
            return
        if resized := edits.size_of(level) != (self.camera.width, self.camera.height):
            self.camera = Camera(*edits.size_of(level))
        if at_once or resized or len(level.map) < _LARGE or not self._picture:
            self._worker.cancel()
            self._picture = None
            self.analysis = analyse(level)
        elif not (self._worker.busy or mid_stroke):
            camera, view = copy(self.camera), self._picture.view
            self._worker.start(lambda _: _survey_and_paint(level, camera, view), self._take)

    def _take(self, result: tuple[LevelAnalysis, _Picture]) -> None:
        self.analysis, self._picture = result

    def close(self) -> None:
        self._worker.cancel()

    def describe(self, point: Point) -> str:
        """What is on a tile, and how far it is from the nearest light."""
        level, state, field = self.analysis[:3]
        tile = state.board.tile(point)
        body, steps = state.body_at[tile], int(field.heights[tile])
        name = state.kind(body).name if body >= 0 else edits.swatch_at(level, point).name
        return f"{name}, {counted(steps, 'step')} from a light" if field.basins[tile] >= 0 and steps else name

    def draw(self, canvas: Canvas, rect: Rect, painter: Painter, cursor: Point | None, pins: Sequence[Pin]) -> None:
        camera, board = self.camera, self.analysis.state.board
        camera.place(canvas, rect)
        view = _View(self.shows_field, self.shows_forecast, camera.origin, camera.size, canvas.surface.size)
        if not self._picture or self._picture.view != view:
            self._picture = _paint(self.analysis, camera, view)
        self._shows_wash = painter.bench.level is not self.analysis.level and (bool(painter.anchor) or self._shows_wash)
        brush = Brush(canvas.surface, camera, board)
        with canvas.clipped(rect):
            canvas.surface.blit(self._picture.layer, camera.area, camera.area)
            canvas.surface.fblits(self._picture.over_figures)
            if self._shows_wash:
                self._draw_stroke(brush, painter)
            for pin in pins:
                self._draw_pin(brush, pin)
            if cursor and board.contains(cursor):
                self._draw_cursor(brush, painter, cursor)

    def _draw_stroke(self, brush: Brush, painter: Painter) -> None:
        camera = self.camera
        seen, skip = camera.visible, int(np.ceil(1 / camera.size))
        covered = crop(painter.tiles, seen, 0, skip).T.astype(np.uint8)
        wash = pygame.surfarray.make_surface(covered)
        wash.set_palette([theme.INK, theme.WHITE])
        wash.set_colorkey(0)
        wash.set_alpha(150)
        size = [round(side * skip * camera.size) for side in covered.shape]
        brush.surface.blit(pygame.transform.scale(wash, size), camera.pixel(seen.topleft))

    def _draw_pin(self, brush: Brush, pin: Pin) -> None:
        square = self.camera.square(pin.point)
        if self.camera.area.colliderect(square):
            pygame.draw.rect(brush.surface, pin.colour, square, brush.px(1))
            label = tag(pin.text, max(brush.zoom, 1.6), pin.colour, pin.colour, theme.INK, size=13)
            brush.surface.blit(label, label.get_rect(center=square.topright).clamp(self.camera.area))

    def _draw_cursor(self, brush: Brush, painter: Painter, cursor: Point) -> None:
        tile = brush.board.tile(cursor)
        if painter.anchor and painter.tool == "box" and painter.spans:
            box = self.camera.square(painter.anchor).union(self.camera.square(cursor))
            pygame.draw.rect(brush.surface, theme.WHITE, box, brush.px(1))
        if (
            painter.swatch.kind
            and painter.tool in ("brush", "box", "fill")
            and edits.glyph_at(painter.bench.level, cursor) in "#.%"
        ):
            ghost = sprite(painter.swatch.kind, brush.zoom).copy()
            ghost.set_alpha(150)
            brush.stamp(ghost, [tile])
        marks.draw_cursor(brush, tile)


def _survey_and_paint(level: Level, camera: Camera, view: _View) -> tuple[LevelAnalysis, _Picture]:
    found = analyse(level)
    return found, _paint(found, camera, view)


def _paint(found: LevelAnalysis, camera: Camera, view: _View) -> _Picture:
    state, field = found.state, found.field
    brush = Brush(pygame.Surface(view.window_size, depth=32), camera, state.board)
    brush.surface.set_clip(camera.area)
    figures, outlook = Figures(state, state), Outlook(state) if view.shows_forecast else None
    paint_lit(brush, state, field, found.level.scenery)
    _draw_grid(brush.surface, camera, state)
    figures.draw_fixtures(brush, stairs_open=True)
    over_figures = overlay.draw_field(brush, state, field) if view.shows_field else []
    if outlook:
        paths.draw_paths(brush, outlook)
        paths.draw_heads(brush, outlook)
        over_figures += badges.badges(brush, outlook)
    brush.surface.fblits(figures.draw_bodies(brush, 0, outlook.damage if outlook else {}, None))
    return _Picture(view, brush.surface, over_figures)


def _draw_grid(surface: pygame.Surface, camera: Camera, state: State) -> None:
    """Rock looks the same inside the map and beyond it, so mark the corners of tiles and the map's edge."""
    whole = Rect(0, 0, camera.width, camera.height)
    if camera.size >= _SMALLEST_GRID:
        seen, dot = camera.visible.clip(whole), pygame.Surface((max(1, int(camera.size // 20)),) * 2)
        dot.fill(theme.STONE3)
        solid = crop(state.terrain.grid, seen.move(-1, -1).union(seen), WALL) == WALL
        inside = solid[1:, 1:] & solid[:-1, 1:] & solid[1:, :-1] & solid[:-1, :-1]
        surface.fblits([(dot, camera.pixel((seen.x + x, seen.y + y))) for y, x in np.argwhere(inside).tolist()])
    corners = [camera.pixel(corner) for corner in (whole.topleft, whole.topright, whole.bottomright, whole.bottomleft)]
    pygame.draw.lines(surface, theme.STONE4, True, corners)
