"""A maze's floor and walls in view: where a place is in pixels, and the picture, which is painted once and kept."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

import pygame
from pygame import Rect, Vector2

from game.kernels import Bytes
from game.mazes.contest import Cell, ContestMaze
from game.mazes.contest_rules import Place, place_of
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Position
from game.ui.kit.theme import INK
from game.ui.mouse import painting

RouteKind = Literal["shortest", "fastest", "best"]

SHORTEST, FASTEST = theme.WHITE, theme.AQUA
_MARGIN = 6  # room for the border, which straddles the edge of the grid


def draw_route(surface: pygame.Surface, points: Sequence[Sequence[float]], width: float, kind: RouteKind) -> None:
    """The fastest is a solid line, the shortest dots and the best possible a band, to differ in more than hue."""
    if kind != "shortest":
        band = (theme.BLUEPRINT_LINE, width * 3), (theme.BLUEPRINT, width * 2.2)
        for colour, thickness in band if kind == "best" else ((INK, width * 1.9), (FASTEST, width)):
            pygame.draw.aacircle(surface, colour, points[0], thickness / 2)
            for start, end in pairwise(points):
                pygame.draw.aaline(surface, colour, start, end, max(1, round(thickness)))
                pygame.draw.aacircle(surface, colour, end, thickness / 2)
        return
    radius = max(1.6, width * 0.55)
    bounds, gap, ahead = surface.get_clip(), radius * 4.5, 0.0
    for start, end in pairwise(points):
        length = Vector2(start).distance_to(end)
        while ahead < length:
            if bounds.collidepoint(dot := Vector2(start).move_towards(end, ahead)):
                pygame.draw.aacircle(surface, INK, dot, radius * 1.5)
                pygame.draw.aacircle(surface, SHORTEST, dot, radius)
            ahead += gap
        ahead -= length


def draw_sample(canvas: Canvas, midleft: Position, kind: RouteKind) -> None:
    """For a legend."""
    ends = [canvas.pixel((midleft[0] + across, midleft[1])) for across in (4, 28)]
    draw_route(canvas.surface, ends, 4 * canvas.scale, kind)


class Ground:
    def __init__(self, maze: ContestMaze) -> None:
        self.maze, self.camera = maze, Camera(maze.width, maze.height)
        self.picture = pygame.Surface((0, 0)), Rect()
        self._area = Rect()
        self._shown: object = None  # everything that the picture depends on

    def pixel(self, u: float, v: float) -> tuple[int, int]:
        """From half steps."""
        return self.camera.pixel((u / 2, self.maze.height - v / 2))

    def position_at(self, position: Position) -> Vector2:
        """In cells from the bottom-left post."""
        across, down = self.camera.position_at(position)
        return Vector2(across, self.maze.height - down)

    def cell_at(self, position: Position) -> Cell | None:
        tile = self.camera.tile_at(position)
        return tile and (tile[0], self.maze.height - 1 - tile[1])

    def place(self, canvas: Canvas, rect: Rect, state: object) -> bool:
        """Call it every frame. True if the view or `state` has changed, so that the picture must be painted again."""
        self.camera.place(canvas, rect.inflate(-2 * _MARGIN, -2 * _MARGIN))
        self._area = canvas.pixels(rect)
        before, self._shown = self._shown, (state, self.camera.size, self.camera.origin, tuple(self._area))
        return before != self._shown

    def paint(self, tiles: Bytes) -> None:
        self.picture = painting.stretch(tiles, self.camera.size, self.camera.origin, self._area)
        for cell in self.maze.goal_cells:
            self.stamp("goal", place_of(cell))
        self.stamp("start", place_of(self.maze.start_cell))

    def stamp(self, meaning: painting.Meaning, place: Place) -> None:
        image, (picture, area) = painting.emblem(meaning, round(self.camera.size)), self.picture
        picture.blit(image, image.get_rect(center=self.pixel(*place)).move(-area.x, -area.y))
