"""One mouse's view of the maze: walls, the flood's numbers, its trail, its routes and the mouse itself."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

import pygame
from pygame import Rect, Vector2

from game.mazes.contest import Cell
from game.mouse.scouting import sides_in_doubt
from game.mouse.speed_run import Route
from game.mouse.wall_map import ALL_CHECKED, WallMap
from game.ui.kit import text, theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas, glyph
from game.ui.kit.controls import Position
from game.ui.kit.theme import INK, SLOTS, Colour, Style, mix
from game.ui.mouse import painting
from game.ui.mouse.lane import Lane

SHORTEST, FASTEST = theme.WHITE, theme.AQUA
DOUBT_GLYPH = 1  # the aqua diamond
_TRAIL, _FRESH_TRAIL = 2000, 40  # frames
_SMALLEST_NUMBERED = 17  # canvas units a cell
_MARGIN = 6  # room for the border, which straddles the edge of the grid


def draw_route(surface: pygame.Surface, points: Sequence[Sequence[float]], width: float, *, fastest: bool) -> None:
    """The fastest is a solid line and the shortest is dotted, so that they differ in more than hue."""
    if fastest:
        for colour, thickness in (INK, width * 1.9), (FASTEST, width):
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


class MazeView:
    def __init__(self, lane: Lane) -> None:
        self.lane, self.maze = lane, lane.trial.maze
        self.camera = Camera(self.maze.width, self.maze.height)
        self._shown: object = None  # everything that the cached picture depends on
        self._ground = pygame.Surface((0, 0)), Rect()
        self._labels: list[tuple[pygame.Surface, Rect]] = []
        self._routes: tuple[object, pygame.Surface | None] = None, None

    def cell_at(self, position: Position) -> Cell | None:
        tile = self.camera.tile_at(position)
        return tile and (tile[0], self.maze.height - 1 - tile[1])

    def pixel(self, u: float, v: float) -> tuple[int, int]:
        return self.camera.pixel((u / 2, self.maze.height - v / 2))

    def follow(self) -> None:
        u, v, _ = self.lane.pose
        self.camera.reveal((u / 2 - 0.5, self.maze.height - v / 2 - 0.5), margin=2)

    def draw(self, canvas: Canvas, rect: Rect, *, numbers: bool) -> None:
        self.camera.place(canvas, rect.inflate(-2 * _MARGIN, -2 * _MARGIN))
        self._refresh(canvas, canvas.pixels(rect), numbers)
        with canvas.clipped(rect):
            canvas.surface.blit(*self._ground)
            if self.lane.shows_routes:
                self._draw_routes(canvas.surface, canvas.pixels(rect))
            else:
                self._draw_trail(canvas.surface)
            canvas.surface.fblits(self._labels)
            self._draw_mouse(canvas.surface)

    def _refresh(self, canvas: Canvas, area: Rect, numbers: bool) -> None:
        lane, camera = self.lane, self.camera
        step, target = lane.step, lane.frame.target
        known = lane.recording.map_at(step)
        drawn = lane.program and (step, lane.program.marks.changes)
        state = len(known.readings), target, drawn, lane.shows_routes, lane.is_proving
        shown = state, camera.size, camera.origin, tuple(area), numbers
        if shown == self._shown:
            return
        self._shown = shown
        marks = lane.program.marks.at(step) if lane.program else {}
        flood = None if lane.program else known.tile_flood(target)
        tiles = painting.known_tiles(self.maze, known, lane.slot, flood, marks)
        self._ground = painting.stretch(tiles, camera.size, camera.origin, area)
        self._stamp_emblems(marks)
        self._labels = []
        if numbers and camera.size >= _SMALLEST_NUMBERED * canvas.scale:
            self._labels = list(self._texts(marks) if lane.program else self._numbers(known))
        if lane.is_proving:
            self._labels += self._doubts(known)

    def _stamp_emblems(self, marks: painting.Marks) -> None:
        maze, side, (ground, area) = self.maze, round(self.camera.size), self._ground
        ends = (maze.goal_cells, painting.emblem("goal", side)), ([maze.start_cell], painting.emblem("start", side))
        stamps = [(image, (2 * x + 1, 2 * y + 1)) for cells, image in ends for x, y in cells]
        walls = (painting.wall_place(layer, *cell) for layer, cell in marks if layer.endswith("wall"))
        stamps += [(painting.emblem("false wall", side), (u, v)) for u, v in walls if maze.board.passable[-1 - v, u]]
        for image, place in stamps:
            ground.blit(image, image.get_rect(center=self.pixel(*place)).move(-area.x, -area.y))

    def _doubts(self, known: WallMap) -> Iterable[tuple[pygame.Surface, Rect]]:
        diamond = glyph(DOUBT_GLYPH, max(2, round(self.camera.size * 0.1)))
        for side in sides_in_doubt(known, self.maze.start_cell, self.maze.goal_cells).tolist():
            yield diamond, diamond.get_rect(center=self.pixel(side % known.stride, side // known.stride))

    def _numbers(self, known: WallMap) -> Iterable[tuple[pygame.Surface, Rect]]:
        distances = known.flood(self.lane.frame.target)
        style = Style(round(self.camera.size * (0.38 if self.camera.size > 30 else 0.46)), 600)
        route = self.lane.trial.fastest_route, self.lane.trial.shortest_route
        covered = {cell for way in route if way for cell in way.cells} if self.lane.shows_routes else set()
        view = self.camera.visible.clip(0, 0, known.width, known.height)
        for y in range(known.height - view.bottom, known.height - view.top):
            row, sides = distances[y].tolist(), known.cells[y].tolist()
            for x in range(view.left, view.right):
                if row[x] >= 0 and (x, y) not in covered:
                    explored = sides[x] >= ALL_CHECKED or not row[x] or (x, y) in self.maze.goal_cells
                    image = text.render(str(row[x]), style, theme.BONE if explored else theme.STONE5, 1, explored)
                    yield image, image.get_rect(center=self.pixel(2 * x + 1, 2 * y + 1))

    def _texts(self, marks: painting.Marks) -> Iterable[tuple[pygame.Surface, Rect]]:
        """Two rows of five characters, as in mms."""
        for (layer, (x, y)), value in marks.items():
            if layer == "text" and self.camera.area.collidepoint(middle := self.pixel(2 * x + 1, 2 * y + 1)):
                rows = [value[:5], value[5:]] if len(value) > 5 else [value]
                style = Style(round(self.camera.size * (0.4 if len(value) <= 3 else 0.27)), 600)
                for index, row in enumerate(rows):
                    image = text.render(row, style, theme.WHITE, 1, True)
                    drop = (index - (len(rows) - 1) / 2) * style.size * 1.15
                    yield image, image.get_rect(center=(middle[0], middle[1] + drop))

    def _draw_trail(self, surface: pygame.Surface) -> None:
        lane, size = self.lane, self.camera.size
        frames, light = lane.recording.frames[max(0, lane.step - _TRAIL) : lane.step + 1], SLOTS[lane.slot]
        for _, run in groupby(frames, key=lambda frame: frame.resets):
            points = [self.pixel(*place) for place, _ in groupby(run, key=lambda frame: frame[:2])]
            _polyline(surface, light.dark, points, size * 0.06)
        fresh = [*points[-_FRESH_TRAIL:], self.pixel(*lane.pose[:2])]
        for age, pair in enumerate(pairwise(fresh), _FRESH_TRAIL - len(fresh) + 2):
            share = age / _FRESH_TRAIL
            _polyline(surface, mix(light.dark, light.main, share**2), pair, size * (0.06 + 0.06 * share))

    def _draw_routes(self, surface: pygame.Surface, area: Rect) -> None:
        placing, layer = self._routes
        if layer is None or placing != (self.camera.size, self.camera.origin, area):
            layer = pygame.Surface(area.size, pygame.SRCALPHA)
            trial, width = self.lane.trial, max(1.5, self.camera.size * 0.11)
            for route, fastest in (trial.fastest_route, True), (trial.shortest_route, False):
                assert route
                draw_route(layer, self._points(route, area), width, fastest=fastest)
            layer.set_alpha(255, pygame.RLEACCEL)  # it is nearly all clear
            self._routes = (self.camera.size, self.camera.origin, area), layer
        surface.blit(layer, area)

    def _points(self, route: Route, area: Rect) -> list[tuple[int, int]]:
        return [(x - area.x, y - area.y) for x, y in (self.pixel(*place) for place in route.waypoints)]

    def _draw_mouse(self, surface: pygame.Surface) -> None:
        lane = self.lane
        u, v, heading = lane.pose
        sensing = lane.frame.phase in ("Searching", "Proving") and not lane.is_over
        body = painting.robot(lane.slot, max(24, round(self.camera.size * 1.5)), sensing)
        turned = pygame.transform.rotozoom(body, -45 * heading, 1)
        surface.blit(turned, turned.get_rect(center=self.pixel(u, v)))


def _polyline(surface: pygame.Surface, colour: Colour, points: Sequence[tuple[int, int]], width: float) -> None:
    if len(points) > 1:
        pygame.draw.lines(surface, colour, False, points, max(1, round(width)))
