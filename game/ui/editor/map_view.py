"""The level on screen, lit as the battle will be. It is painted again only when the level or the view changes."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect

from game.content.level import Level
from game.nav import NavigationService, Point
from game.rules.lights import landscape
from game.rules.terrain import WALL
from game.session.editor import edits
from game.session.editor.painter import Painter
from game.session.editor.palette import swatch_drawn_as
from game.ui.battle.board import badges, marks, overlay, paths
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.battle.board.figures import Figures
from game.ui.battle.outlook import Outlook
from game.ui.board.ground import crop
from game.ui.editor.picture import first_moment, paint_lit
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.sprites import sprite

_LIVE_SECONDS = 0.03  # a map that takes longer than this to light is lit when the stroke ends
_SMALLEST_GRID = 10  # pixels a tile


class Pin(NamedTuple):
    """A label on a tile."""

    point: Point
    text: str
    colour: theme.Colour


class MapView:
    def __init__(self, level: Level) -> None:
        self.camera = Camera(*edits.size_of(level))
        self.shows_field = False
        self.shows_forecast = False
        self._navigation = NavigationService()
        self._layer = pygame.Surface((1, 1))
        self._painted: tuple[object, ...] = ()
        self._over_figures: list[Stamp] = []
        self._light(level)

    def _light(self, level: Level) -> None:
        started, state = time.perf_counter(), first_moment(level, self._navigation)
        self.level, self.state, self._field = level, state, landscape(state)
        self.party = state.setup.party if state.explorers() else ()
        self.nests = edits.nests(level)
        self._seconds = time.perf_counter() - started

    def show(self, level: Level, *, mid_stroke: bool) -> None:
        if level is self.level or (mid_stroke and self._seconds > _LIVE_SECONDS):
            return
        if edits.size_of(level) != (self.camera.width, self.camera.height):
            self.camera = Camera(*edits.size_of(level))
        self._light(level)

    def describe(self, point: Point) -> str:
        """What is on a tile, and how far it is from the nearest light."""
        state, field = self.state, self._field
        tile = state.board.tile(point)
        body, steps = state.body_at[tile], int(field.heights[tile])
        name = state.kind(body).name if body >= 0 else swatch_drawn_as(edits.glyph_at(self.level, point)).name
        return f"{name}, {steps} step{'s' * (steps != 1)} from a light" if field.basins[tile] >= 0 and steps else name

    def draw(self, canvas: Canvas, rect: Rect, painter: Painter, cursor: Point | None, pins: Sequence[Pin]) -> None:
        camera, board = self.camera, self.state.board
        camera.place(canvas, rect)
        scene = self.state, self.shows_field, self.shows_forecast, camera.origin, camera.size, canvas.surface.size
        if scene != self._painted:
            if self._layer.size != canvas.surface.size:
                self._layer = pygame.Surface(canvas.surface.size, 0, canvas.surface)
            self._layer.set_clip(camera.area)
            self._paint(Brush(self._layer, camera, board))
            self._painted = scene
        brush = Brush(canvas.surface, camera, board)
        with canvas.clipped(rect):
            canvas.surface.blit(self._layer, camera.area, camera.area)
            canvas.surface.fblits(self._over_figures)
            if painter.anchor and painter.bench.level is not self.level:
                self._draw_stroke(brush, painter)
            for pin in pins:
                self._draw_pin(brush, pin)
            if cursor and board.contains(cursor):
                self._draw_cursor(brush, painter, cursor)

    def _paint(self, brush: Brush) -> None:
        state, field, unpad = self.state, self._field, brush.board.unpad
        figures, outlook = Figures(state, state), Outlook(state) if self.shows_forecast else None
        paint_lit(brush, state, field, self.level.scenery)
        self._draw_grid(brush.surface)
        marks.draw_ridges(brush, unpad(field.basins))
        figures.draw_fixtures(brush, stairs_open=True)
        self._over_figures = overlay.draw_field(brush, state, field) if self.shows_field else []
        if outlook:
            paths.draw_paths(brush, outlook)
            self._over_figures += badges.badges(brush, outlook)
        figures.draw_bodies(brush, 0, outlook.damage if outlook else {}, None)

    def _draw_grid(self, surface: pygame.Surface) -> None:
        """Rock looks the same inside the map and beyond it, so mark the corners of tiles and the map's edge."""
        camera = self.camera
        whole = Rect(0, 0, camera.width, camera.height)
        if camera.size >= _SMALLEST_GRID:
            seen, dot = camera.visible.clip(whole), pygame.Surface((max(1, int(camera.size // 20)),) * 2)
            dot.fill(theme.STONE3)
            solid = crop(self.state.terrain.grid, seen.move(-1, -1).union(seen), WALL) == WALL
            inside = solid[1:, 1:] & solid[:-1, 1:] & solid[1:, :-1] & solid[:-1, :-1]
            surface.fblits([(dot, camera.pixel((seen.x + x, seen.y + y))) for y, x in np.argwhere(inside).tolist()])
        corners = [
            camera.pixel(corner) for corner in (whole.topleft, whole.topright, whole.bottomright, whole.bottomleft)
        ]
        pygame.draw.lines(surface, theme.STONE4, True, corners)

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
