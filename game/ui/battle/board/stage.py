"""The board of a battle, layer by layer. What lies still is painted once and kept; only the figures move."""

from collections.abc import Sequence
from math import sin
from typing import NamedTuple

import pygame
from pygame import Rect, Vector2

from game.kernels import Bools
from game.nav import Point
from game.nav.chart import Chart
from game.rules.commands import Act
from game.rules.events import Appeared, Event, Walked
from game.rules.state import Course, State
from game.ui.battle import words
from game.ui.battle.board import badges, marks, overlay, paths, rivers
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.battle.board.figures import Figures
from game.ui.battle.board.playback import Playback
from game.ui.battle.board.sparks import Sparks
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook
from game.ui.board.ground import Ground, paint_ground
from game.ui.board.ripple import Ripple
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.sound import Speaker

_FITS = 31, 21  # the most tiles that are still readable when all shown at once
_TILE_UNITS, _CROWD_TILE_UNITS = 48, 24
_CROWD = 60  # creatures
_RIPPLES_ACROSS = 36  # tiles in view
_GLIDE = 9  # the higher, the sooner the camera catches up
_FOLLOW_MARGIN = 5  # tiles


class _Scene(NamedTuple):
    """Everything that the still layer shows."""

    outlook: Outlook
    explorer: int
    armed: str | None
    field: Course | None  # on the overlay
    playback: Playback | None
    changes: int
    view: tuple[object, ...]


class Stage:
    def __init__(self, outlook: Outlook, scenery: str, chart: Chart | None = None) -> None:
        state = outlook.state
        board = state.board
        self.is_large = board.width > _FITS[0] or board.height > _FITS[1]
        self._usual_units = _CROWD_TILE_UNITS if state.creature_count() > _CROWD else _TILE_UNITS
        self.camera = Camera(board.width, board.height, self._usual_units if self.is_large else None)
        self.camera.centre.update(Vector2(board.point(state.entities.tile[0])) + Vector2(0.5))
        self.chart, self._board = chart, board
        self.route: Sequence[int] = ()  # to the cursor, when a click would travel there
        self.covered: Rect | None = None  # the pixels under the minimap
        self._glide: Vector2 | None = None  # what is left of the camera's way
        self.scenery = scenery
        self.sparks = Sparks()
        self.playback: Playback | None = None
        self._ripple = Ripple(*outlook.landscape()[:2])
        self._layer = pygame.Surface((1, 1))
        self._scene: _Scene | None = None
        self._figures = Figures(state, state)
        self._over_figures: list[Stamp] = []

    @property
    def is_moving(self) -> bool:
        return bool(self.playback or self.sparks.busy or self._glide)

    def release(self) -> None:
        self._layer, self._scene, self._over_figures = pygame.Surface((1, 1)), None, []

    def follow(self, point: Point) -> None:
        """Glide until this tile is well in view."""
        camera, start = self.camera, self.camera.centre.copy()
        if camera.area.w > 1:  # before the first frame it has no view to move
            camera.reveal(point, _FOLLOW_MARGIN)
            self._glide = camera.centre - start
            camera.look_at(start)

    def toggle_whole_board(self, around: Point) -> None:
        self.camera.tile_units, self._glide = self._usual_units if self.camera.shows_all else None, None
        self.camera.look_at(Vector2(around) + Vector2(0.5))

    def play(self, before: State, events: Sequence[Event], after: State, speaker: Speaker) -> None:
        brush = Brush(self._layer, self.camera, self._board, self.chart)

        def watched(tile: int) -> bool:
            return self.camera.area.w == 1 or (not brush.is_distant and brush.sees(tile))

        self.playback = Playback(before, events, after, self.sparks, speaker, watched)

    def update(self, seconds: float) -> None:
        if self._glide:
            share = 1 if self._glide.length() * self.camera.size < 2 else min(1, seconds * _GLIDE)
            self.camera.look_at(self.camera.centre + self._glide * share)
            self._glide *= 1 - share
        self.sparks.update(seconds)
        self._ripple.update(seconds)
        if self.playback:
            self.playback.update(seconds)
            if self.playback.finished:
                self.playback = None

    def draw(self, canvas: Canvas, rect: Rect, outlook: Outlook, orders: Orders, field: Course | None) -> None:
        camera, playback, board = self.camera, self.playback, outlook.state.board
        camera.place(canvas, rect)
        self._ripple.aim(*outlook.landscape(field)[:2])
        if camera.visible.w > _RIPPLES_ACROSS:  # too small to see, and too much to paint again every frame
            self._ripple.finish()
        changes = self._ripple.changes + (playback.scenery_changes if playback else 0)
        view = camera.origin, camera.size, canvas.surface.size, camera.area, self.covered
        scene = _Scene(outlook, orders.explorer, orders.armed, field, playback, changes, view)
        if scene != self._scene:
            if self._layer.size != camera.area.bottomright:
                self._layer = pygame.Surface(camera.area.bottomright, 0, canvas.surface)
            self._layer.set_clip(camera.area)
            self._paint(Brush(self._layer, camera, board, self.chart), scene)
            self._scene = scene
        brush = Brush(canvas.surface, camera, board, self.chart)
        with canvas.clipped(rect):
            canvas.surface.blit(self._layer, camera.area.move(self.sparks.tremor(brush.zoom)), camera.area)
            self._figures.draw_bodies(brush, canvas.now, {} if playback else outlook.damage, orders.explorer)
            canvas.surface.fblits(self._over_figures)
            self.sparks.draw(brush)
            if orders.cursor and not playback:
                self._draw_cursor(brush, outlook, board.tile(orders.cursor))

    def draw_ring(self, canvas: Canvas, point: Point) -> None:
        """A pulsing ring that says "here"."""
        radius = self.camera.size / canvas.scale * (0.62 + 0.06 * sin(canvas.now * 6))
        with canvas.clipped(Rect(canvas.units(self.camera.area.topleft), canvas.units(self.camera.area.size))):
            for colour, grow in (theme.INK, 2), (theme.WHITE, 0):
                canvas.circle(canvas.units(self.camera.middle(point)), radius + grow, colour, 3 + 2 * grow)

    def _paint(self, brush: Brush, scene: _Scene) -> None:
        outlook, playback, unpad = scene.outlook, scene.playback, brush.board.unpad

        def grid(tiles: Bools | None) -> Bools | None:
            return None if tiles is None else unpad(tiles)

        light = unpad(self._ripple.heights), unpad(self._ripple.basins)
        tiles, water = (
            (playback.tiles, playback.water) if playback else (outlook.planned.terrain.grid, outlook.state.water)
        )
        flow, is_crowd = outlook.forecast.flow, outlook.state.creature_count() > _CROWD
        ground = Ground(
            tiles,
            *light,
            grid(water),
            grid(outlook.forecast.after.water),
            falloff=max(8, min(brush.view.h, brush.board.height) / 3),  # from afar, basins must still show
            scenery=self.scenery,
            known=grid(brush.chart.known) if brush.chart else None,
            glowing=rivers.riverbed(brush.board, flow) if flow and is_crowd and not playback else None,
        )
        paint_ground(brush.surface, self.camera, ground)
        self._figures = playback.figures if playback else _planned_figures(outlook)
        if not playback and not scene.field:
            marks.draw_range(brush, outlook.state, scene.explorer, scene.armed)
            marks.draw_pilgrims_way(brush, outlook.planned)
        marks.draw_ridges(brush, light[1])
        self._figures.draw_fixtures(brush, stairs_open=outlook.planned.stairs_open)
        marks.draw_unknown_walls(brush, outlook.planned)
        self._over_figures = []
        if not playback:
            paths.draw_paths(brush, outlook, ghosts=not scene.field)
            self._over_figures += badges.badges(brush, outlook)
        if scene.field:  # last, so that no badge hides a number
            self._over_figures += overlay.draw_field(brush, outlook.planned, outlook.landscape(scene.field))
        if not playback and not scene.field:
            marks.draw_signposts(brush, outlook.state, self.covered)

    def _draw_cursor(self, brush: Brush, outlook: Outlook, tile: int) -> None:
        words_shown = ""
        if self.route:
            marks.draw_route(brush, self.route)
            words_shown = f"Travel {len(self.route) - 1} steps"
        elif isinstance(outlook.command, Act) and brush.board.tile(outlook.command.target) == tile:
            words_shown = words.verb(outlook.state, outlook.command)
        marks.draw_cursor(brush, tile)
        if words_shown:
            label = tag(words_shown, max(brush.zoom, 1.6), theme.WHITE, theme.WHITE, theme.INK, size=13)
            brush.surface.blit(label, label.get_rect(center=brush.square(tile, -3).midtop).clamp(brush.camera.area))


def _planned_figures(outlook: Outlook) -> Figures:
    """Everyone where they are now, so that a target stays under the cursor; but explorers where they would walk."""
    planned: State = outlook.planned
    figures = Figures(outlook.state, planned)
    for event in outlook.events:
        if isinstance(event, Walked):
            figures.put(event.entity, event.path[-1])
        elif isinstance(event, Appeared):
            figures.put(event.entity, event.tile)
    return figures
