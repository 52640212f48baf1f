"""One show on one board: the ground, the algorithm's marks, the route and whoever walks it."""

from collections.abc import Sequence
from math import floor

import numpy as np

from game.kernels import Ints
from game.lab.puzzle import Puzzle
from game.nav import Point, trace
from game.ui.kit import theme
from game.ui.kit.camera import ART, Camera
from game.ui.kit.canvas import Canvas, glyph
from game.ui.kit.sprites import sprite
from game.ui.lab import annotations, markers
from game.ui.lab.floor import Floor
from game.ui.lab.show import Show

FRONTIER_SLOT, TRAIL_SLOT = 1, 2
_GLYPHS_FROM = 9  # pixels a tile


class BoardView:
    def __init__(self, show: Show, camera: Camera | None = None) -> None:
        """The camera is kept if the board is of its size."""
        height, width = show.floor_after.shape
        self.camera = camera if camera and (camera.width, camera.height) == (width, height) else Camera(width, height)
        self.show, self._floor = show, Floor(show)
        self.seek(0)

    def seek(self, step: int) -> None:
        self.revealed = step >= self.show.reveal
        self._floor.seek(step)

    def draw(self, canvas: Canvas, figure: str = "", *, arrows: bool = False, pointed: Point | None = None) -> None:
        """In the camera's place, with one of the method's figures on each tile, and the way back from `pointed`."""
        camera, show = self.camera, self.show
        why = show.why if show.why and show.why.method.figures else None
        route = show.route if self.revealed else None
        labels = annotations.numbers(canvas, camera, why, figure, arrowed=arrows) if why else []
        self._floor.paint(canvas.surface, camera)
        if camera.size >= _GLYPHS_FROM and not labels:
            self._draw_marks(canvas, trail=not (why and arrows))
        if show.walked:
            annotations.addresses(canvas, camera, show.floor_after, show.replay)
        if why and arrows:
            annotations.arrows(canvas, camera, why, numbered=bool(labels))
        if why and why.jumps and not self.revealed:
            annotations.scan(canvas, camera, why)
        if route is not None:
            markers.ribbon(canvas, camera, route, theme.WHITE)
        if why and arrows and pointed:
            way = why.way_to(pointed)
            markers.ribbon(canvas, camera, way, theme.AMBER)
            route = way if route is None else np.concatenate((route, way))
        annotations.write(canvas, camera, labels, route)
        if not self.revealed and (current := show.replay.current):
            self._draw_current(canvas, *current)

    def _draw_marks(self, canvas: Canvas, *, trail: bool) -> None:
        camera, replay = self.camera, self.show.replay
        marks = replay.grid(replay.marks)[markers.in_view(camera)]
        violet = (marks == trace.TRAIL) | (marks == trace.FAR_DONE)
        markers.scatter(canvas, camera, glyph(TRAIL_SLOT, round(camera.size / 7)), violet & trail)
        if trace.WALK_END in self.show.legend:
            markers.scatter(canvas, camera, sprite("rat", camera.size / ART), marks == trace.WALK_END)
        else:
            frontier = (marks == trace.ACTIVE) | (marks == trace.FAR_ACTIVE)
            markers.scatter(canvas, camera, glyph(FRONTIER_SLOT, round(camera.size / 6)), frontier)

    def _draw_current(self, canvas: Canvas, point: Point, verb: int) -> None:
        colour, why, replay = theme.DANGER if verb == trace.RETREAT else theme.WHITE, self.show.why, self.show.replay
        if self.show.carving:
            markers.figure(canvas, self.camera, "undo" if verb == trace.RETREAT else "sapper", point, colour)
            return
        markers.brackets(canvas, self.camera, point, colour)
        if why and replay.event != replay.lead:
            markers.brackets(canvas, self.camera, why.point(replay.event), theme.AQUA)

    def draw_ends(
        self,
        canvas: Canvas,
        puzzle: Puzzle,
        walker: str,
        route: Ints | Sequence[Sequence[int]] | None,
        progress: float,
        *,
        tagged: bool = True,
    ) -> None:
        """`progress` counts steps along the route."""
        camera = self.camera
        markers.figure(canvas, camera, "stairs", puzzle.goal, theme.BONE)
        if route is None or len(route) < 2 or progress <= 0:
            markers.figure(canvas, camera, walker, puzzle.start, theme.AMBER)
        else:
            step = min(floor(progress), len(route) - 2)
            (x, y), (next_x, next_y), share = route[step], route[step + 1], progress - step
            hop = 0.5 * share * (1 - share)
            place = x + (next_x - x) * share, y + (next_y - y) * share - hop
            markers.figure(canvas, camera, "door", puzzle.start, theme.STONE5)
            markers.figure(canvas, camera, walker, place, theme.AMBER, flipped=bool(next_x < x))
        for label, end in (("Goal", puzzle.goal), ("Start", puzzle.start)) * tagged:
            markers.tag(canvas, camera, label, end)
