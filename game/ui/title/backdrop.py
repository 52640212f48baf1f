"""The title's live maze: a few creatures for ever running downhill to the pointer's light."""

from math import pi, sin

import numpy as np
import pygame
from pygame import Rect, Vector2

from game.content.level import points_where
from game.mazes import generate
from game.nav import NavigationService, Point
from game.nav.slope import NO_ROUTE, add_light, drain
from game.rng import Rng, fresh_seed
from game.ui.board.ground import Ground, paint_ground
from game.ui.board.ripple import Ripple
from game.ui.kit.camera import ART, Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Position
from game.ui.kit.sprites import disc, sprite

_RUNNERS = "rat", "husk", "hound", "rat", "spitter", "husk", "rat", "bloat", "hound", "husk", "rat", "husk"
_LIGHTS = "warden", "sapper", "piper"
_STEP_SECONDS, _WANDER_SECONDS, _FADE_SECONDS = 0.26, 5, 0.5


class Backdrop:
    def __init__(self) -> None:
        self.rng = Rng(fresh_seed(), "title")
        self.board = generate(8, 7, seed=fresh_seed())
        self.camera = Camera(self.board.width, self.board.height)
        self.navigation = NavigationService()
        self.floor = [self.board.tile(point) for point in points_where(self.board.passable)]
        self.lights = self.rng.shuffled(self.floor)[: len(_LIGHTS)]
        self.steps = [(tile, tile) for tile in self.rng.shuffled(self.floor)[: len(_RUNNERS)]]  # each from, to
        self.age = self._stepped_at = self._moved_at = 0.0
        self._relight()
        self.ripple = Ripple(self.heights, self.basins)
        self._layer, self._painted = pygame.Surface((1, 1)), tuple[object, ...]()

    def follow(self, position: Position) -> None:
        point: Point | None = self.camera.tile_at(position)
        if point and self.board.tile(point) in self.floor and self.board.tile(point) not in self.lights:
            self.lights[0], self._moved_at = self.board.tile(point), self.age
            self._relight()

    def update(self, seconds: float) -> None:
        self.age += seconds
        if self.age - self._moved_at > _WANDER_SECONDS:  # with no pointer to follow, the lights move by themselves
            free = [tile for tile in self.floor if tile not in self.lights]
            self.lights[self.rng.below(len(_LIGHTS))], self._moved_at = self.rng.choice(free), self.age
            self._relight()
        if self.age - self._stepped_at > _STEP_SECONDS:
            self._stepped_at = self.age
            self._step()
        self.ripple.aim(self.heights, self.basins)
        self.ripple.update(seconds)

    def _relight(self) -> None:
        self.heights = np.full(self.board.cells.size, NO_ROUTE, np.int32)
        self.basins = np.full_like(self.heights, -1)
        for slot, tile in enumerate(self.lights):
            add_light(self.heights, self.navigation.flat_field(self.board, tile), 0)
            self.basins[tile] = slot
        self.ways = drain(self.heights, self.board.stride, self.basins)

    def _step(self) -> None:
        for runner, (_, tile) in enumerate(self.steps):
            if self.heights[tile] <= 1:  # it has arrived, and starts again from somewhere dark
                tile = max((self.rng.choice(self.floor) for _ in range(6)), key=self.heights.item)
            ahead = tile + self.board.steps[self.ways[tile]]
            self.steps[runner] = tile, tile if any(ahead == other for _, other in self.steps) else ahead

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        camera, surface, unpad = self.camera, canvas.surface, self.board.unpad
        camera.place(canvas, rect)
        if (scene := (surface.size, self.ripple.changes)) != self._painted:
            self._layer, self._painted = self._layer if self._layer.size == surface.size else surface.copy(), scene
            light = unpad(self.ripple.heights), unpad(self.ripple.basins)
            paint_ground(self._layer, camera, Ground(self.board.passable, *light, falloff=11))
        surface.blit(self._layer, camera.area, camera.area)
        zoom, along = camera.size / ART, min(1, (self.age - self._stepped_at) / _STEP_SECONDS)
        for name, (start, end) in zip(_RUNNERS, self.steps, strict=True):
            place = Vector2(camera.middle(self.board.point(start))).lerp(camera.middle(self.board.point(end)), along)
            image = sprite(name, zoom, flipped=end - start == -1)
            surface.blit(image, image.get_rect(center=place - (0, sin(along * pi) * 2 * zoom * (start != end))))
        for slot, (name, tile) in enumerate(zip(_LIGHTS, self.lights, strict=True)):
            for image in disc(slot, zoom), sprite(name, zoom, slot):
                surface.blit(image, image.get_rect(center=camera.middle(self.board.point(tile))))
        if self.age < _FADE_SECONDS:
            canvas.shade(rect, 1 - self.age / _FADE_SECONDS)
