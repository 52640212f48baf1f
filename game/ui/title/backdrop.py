"""The title's live maze: a few creatures for ever running downhill, to the pointer or to three wandering lights."""

from math import pi, sin

import numpy as np
from pygame import Rect, Vector2

from game.content.level import points_where
from game.mazes import generate
from game.nav import NavigationService
from game.nav.slope import NO_ROUTE, drain
from game.rng import Rng, fresh_seed
from game.ui.board.basins import Lamp
from game.ui.board.framing import staged
from game.ui.board.ground import Ground, loop_frame, paint_ground
from game.ui.board.ripple import Ripple
from game.ui.kit.camera import ART, Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Position
from game.ui.kit.sprites import disc, idle_frame, sprite

_RUNNERS = "rat", "husk", "hound", "mole", "spitter", "husk", "rat", "bloat", "boar", "stalker", "rat", "drummer"
_BEARERS = "warden", "sapper", "piper"
_STEP_SECONDS, _WANDER_SECONDS, _FADE_SECONDS = 0.26, 5, 0.5


class Backdrop:
    def __init__(self) -> None:
        self.rng = Rng(fresh_seed(), "title")
        self.board = generate(8, 7, seed=fresh_seed(), braid=0.3)
        self.camera = Camera(self.board.width, self.board.height)
        self.camera.bounds = staged(self.board.passable)
        self.navigation = NavigationService()
        self.floor = [self.board.tile(point) for point in points_where(self.board.passable)]
        self._wanderers = self.rng.shuffled(self.floor)[: len(_BEARERS)]
        self._pointed_at: int | None = None
        self.steps = [(tile, tile) for tile in self.rng.shuffled(self.floor)[: len(_RUNNERS)]]  # each from, to
        self._age = self._stepped_at = self._wandered_at = 0.0
        self._relight()
        self._ripple = Ripple(self.heights, self.basins)

    @property
    def lights(self) -> list[int]:
        """While the pointer is over the maze, its light is the only one."""
        return [self._pointed_at] if self._pointed_at else self._wanderers

    def follow(self, position: Position) -> None:
        before, aim = self._pointed_at, self.camera.position_at(position) - Vector2(0.5)
        within_reach = self.floor if self.camera.covers(position) else []
        self._pointed_at = min(
            within_reach, key=lambda tile: aim.distance_squared_to(self.board.point(tile)), default=None
        )
        if self._pointed_at != before:
            self._relight()

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._age - self._wandered_at > _WANDER_SECONDS:
            free = [tile for tile in self.floor if tile not in self._wanderers]
            self._wanderers[self.rng.below(len(self._wanderers))], self._wandered_at = self.rng.choice(free), self._age
            self._relight()
        if self._age - self._stepped_at > _STEP_SECONDS:
            self._stepped_at = self._age
            self._step()
        self._ripple.aim(self.heights, self.basins)
        self._ripple.update(seconds)

    def _relight(self) -> None:
        self.heights = np.full(self.board.cells.size, NO_ROUTE, np.int32)
        self.basins = np.full_like(self.heights, -1)
        self.navigation.lower(self.heights, self.board, [(tile, 0) for tile in self.lights])
        self.basins[self.lights] = range(len(self.lights))
        self.ways = drain(self.heights, self.board.stride, self.basins)

    def _step(self) -> None:
        for runner, (_, tile) in enumerate(self.steps):
            if self.heights[tile] <= 1:  # it has arrived, and starts again from somewhere dark
                tile = max((self.rng.choice(self.floor) for _ in range(6)), key=self.heights.item)
            ahead = tile + self.board.steps[self.ways[tile]]
            self.steps[runner] = tile, tile if any(ahead == other for _, other in self.steps) else ahead

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        """The ground is painted every frame: that is cheap at this size, and a kept layer would outlive the title."""
        camera, surface, board = self.camera, canvas.surface, self.board
        camera.place(canvas, rect)
        lamps = [Lamp(board.point(tile), slot) for slot, tile in enumerate(self.lights)]
        basins, frame = board.unpad(self._ripple.basins), loop_frame(canvas.now)
        paint_ground(
            surface, camera, Ground(board.passable, basins=basins, scenery="cellars", lamps=lamps, frame=frame)
        )
        zoom, along = camera.size / ART, min(1, (self._age - self._stepped_at) / _STEP_SECONDS)
        for name, (start, end) in zip(_RUNNERS, self.steps, strict=True):
            place = Vector2(camera.middle(board.point(start))).lerp(camera.middle(board.point(end)), along)
            image = sprite(name, zoom, flipped=end - start == -1, frame=int(along > 0.5))
            surface.blit(image, image.get_rect(center=place - (0, sin(along * pi) * 2 * zoom * (start != end))))
        for slot, (name, tile) in enumerate(zip(_BEARERS, self.lights, strict=False)):
            for image in disc(slot, zoom), sprite(name, zoom, slot, frame=int(idle_frame(canvas.now, slot / 3))):
                surface.blit(image, image.get_rect(center=camera.middle(board.point(tile))))
        if self._age < _FADE_SECONDS:
            canvas.shade(rect, 1 - self._age / _FADE_SECONDS)
