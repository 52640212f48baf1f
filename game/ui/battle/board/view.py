"""The board of a battle: its camera, its animation, and the figures and cursor over the still layer."""

from collections.abc import Sequence
from math import sin

import pygame
from pygame import Rect, Vector2

from game.nav import Point
from game.nav.fog import FogOfWar
from game.rules.commands import Act
from game.rules.events import Event, Hurt
from game.rules.state import FieldKey, State
from game.session.settings import Settings
from game.ui.battle import words
from game.ui.battle.board import marks
from game.ui.battle.board.brush import Brush, tag
from game.ui.battle.board.choreography import Choreography
from game.ui.battle.board.fanfare import Fanfare
from game.ui.battle.board.layer import Scene, StillLayer
from game.ui.battle.board.links import draw_links
from game.ui.battle.board.playback import Playback
from game.ui.battle.board.sketch import Sketch, sketch
from game.ui.battle.board.sparks import Sparks
from game.ui.battle.board.tracing import draw_trace
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook
from game.ui.board.framing import Framing
from game.ui.board.ground import loop_frame
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.shell.sound import Speaker

_FITS = 31, 21  # the most tiles that are still readable when all shown at once
_TILE_UNITS, _CROWD_TILE_UNITS = 56, 28
_RIPPLES_ACROSS = 36  # tiles in view
_GLIDE = 9  # the higher, the sooner the camera catches up
_FOLLOW_MARGIN = 5  # tiles


def _threats(shown: Outlook, preview: Outlook) -> dict[int, int]:
    """What End Turn will take from each body, and what a previewed command would take at once."""
    struck = {event.entity for event in preview.events if isinstance(event, Hurt)}
    return {**shown.damage, **{body: preview.damage[body] for body in struck}}


class BoardView:
    def __init__(self, outlook: Outlook, scenery: str, fog: FogOfWar | None = None) -> None:
        state = outlook.state
        board = state.board
        self.is_large = board.width > _FITS[0] or board.height > _FITS[1]
        self._usual_units = _CROWD_TILE_UNITS if outlook.is_crowded else _TILE_UNITS
        self.camera = Camera(board.width, board.height, self._usual_units if self.is_large else None)
        self._framing = Framing(self.camera, state.terrain.grid, board.unpad(fog.known) if fog and fog.dark else None)
        self.camera.centre.update(
            Vector2(board.point(state.entities.tile[min(state.explorers(), default=0)])) + Vector2(0.5)
        )
        self.fog, self._board = fog, board
        self.route: Sequence[int] = ()  # to the cursor, when a click would travel there
        self.ringed: Point | None = None  # the tile that a hint or a lesson points to
        self.covered: Rect | None = None  # the pixels under the minimap
        self._glide: Vector2 | None = None  # what is left of the camera's way
        self.reserved: tuple[Rect, ...] = ()  # other pixels that something will be drawn over
        self.sparks, self.fanfare = Sparks(), Fanfare()
        self.playback: Playback | None = None
        self.layer = StillLayer(outlook, self.camera, scenery, fog)
        self._frame = 0  # of the loop
        self._sketch = Sketch([], [])
        self._sketched: tuple[object, ...] = ()

    @property
    def is_moving(self) -> bool:
        return bool(self.playback or self.lingers or self._glide or self._framing.is_moving or self.layer.lag)

    @property
    def lingers(self) -> bool:
        return self.sparks.busy or self.fanfare.busy

    def clear_flourishes(self) -> None:
        self.sparks.clear()
        self.fanfare.clear()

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
        brush = Brush(pygame.Surface((0, 0)), self.camera, self._board, self.fog)
        is_placed = self.camera.area.w > 1

        def watched(tile: int) -> bool:
            return not is_placed or (not brush.is_distant and brush.sees(tile))

        self.playback = Choreography(before, after, self.sparks, self.fanfare, speaker, watched).arrange(events)

    def update(self, seconds: float, settings: Settings) -> None:
        seconds *= settings.animation_speed
        self.sparks.shakes, self.sparks.flashes = settings.shake, settings.flashes
        if self._glide:
            share = 1 if self._glide.length() * self.camera.size < 2 else min(1, seconds * _GLIDE)
            self.camera.look_at(self.camera.centre + self._glide * share)
            self._glide *= 1 - share
        if self.fog and self.fog.dark:
            self._framing.follow(self._board.unpad(self.fog.known), seconds)
        self.sparks.update(seconds)
        self.fanfare.flashes = settings.flashes
        self.fanfare.update(seconds)
        self.layer.ripple.update(seconds)
        if self.playback:
            self.playback.update(seconds)
            if self.playback.finished:
                self.playback = None
        if not self.playback:
            self.fanfare.settle()

    def draw(self, canvas: Canvas, rect: Rect, outlook: Outlook, orders: Orders, field: FieldKey | None) -> None:
        camera, playback, board = self.camera, self.playback, outlook.state.board
        camera.place(canvas, rect)
        layer, brush = self.layer, Brush(canvas.surface, camera, board, self.fog)
        # The overlay's numbers and a crowd's currents have no blueprint, and follow a preview.
        shown = outlook if playback or field or outlook.is_crowded else outlook.real
        sketched = outlook, shown, bool(playback), camera.origin, camera.size, camera.area, self.reserved
        if sketched == self._sketched:  # the loop can wait a frame, so that no frame has both to paint
            self._frame = loop_frame(canvas.now) & (2 if outlook.is_crowded else 3) if brush.is_close else 0
        scene = Scene(shown, orders.explorer, orders.armed, field, playback, self.covered, self.reserved, self._frame)
        layer.ripple.aim(*shown.landscape(field)[:2])
        if camera.visible.w > _RIPPLES_ACROSS:  # too small to see, and too much to paint again every frame
            layer.ripple.finish()
        cursor = board.tile(orders.cursor) if orders.cursor and not playback else None
        with canvas.clipped(rect):
            layer.draw(canvas.surface, scene, is_hurried=sketched != self._sketched)
            if sketched != self._sketched:
                self._sketched, self._sketch = sketched, Sketch([], [])
                if outlook.command and not playback:
                    self._sketch = sketch(brush, outlook, layer.signs, with_rivers=shown is not outlook)
            canvas.surface.fblits(self._sketch.under_figures)
            labels = draw_links(brush, outlook.state, cursor) if cursor and not field else []
            labels += draw_trace(brush, shown, cursor) if cursor and not field and not orders.armed else []
            labels += layer.signs.in_full(cursor) if cursor and layer.signs and not outlook.command else []
            threats = {} if playback else _threats(shown, outlook)
            health = layer.figures.draw_bodies(brush, canvas.now, threats, orders.explorer)
            if self.ringed:
                self._draw_ring(canvas, self.ringed)
            canvas.surface.fblits(layer.over_figures + self._sketch.over_figures + labels)
            if cursor:
                self._draw_cursor(brush, outlook, cursor)
            canvas.surface.fblits(health + layer.numbers)
            self.fanfare.draw(canvas, brush, rect)
            self.sparks.draw(brush)

    def _draw_ring(self, canvas: Canvas, point: Point) -> None:
        radius = self.camera.size / canvas.scale * (0.62 + 0.06 * sin(canvas.now * 6))
        for colour, grow in (theme.INK, 2), (theme.WHITE, 0):
            canvas.circle(canvas.units(self.camera.middle(point)), radius + grow, colour, 3 + 2 * grow)

    def _draw_cursor(self, brush: Brush, outlook: Outlook, tile: int) -> None:
        words_shown = ""
        if self.route:
            marks.draw_route(brush, self.route)
            words_shown = f"Travel {len(self.route) - 1} steps"
        elif isinstance(outlook.command, Act) and brush.board.tile(outlook.command.target) == tile:
            words_shown = words.verb(outlook.state, outlook.command)
        acts = self.route or outlook.command or outlook.state.body_at[tile] in outlook.state.explorers()
        marks.draw_cursor(brush, tile, theme.WHITE if acts else theme.STONE5)
        if words_shown:
            label = tag(words_shown, max(brush.zoom, 1.6), theme.WHITE, theme.WHITE, theme.INK, size=13)
            brush.surface.blit(label, label.get_rect(center=brush.square(tile, -3).midtop).clamp(brush.camera.area))
