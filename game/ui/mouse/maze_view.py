"""One mouse's view of the maze: walls, the flood's numbers, its trail, its routes and the mouse itself."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

import pygame
from pygame import Rect

from game.kernels import Bools, Ints
from game.mazes.contest_rules import place_of
from game.mouse.recording import Frame
from game.mouse.robot import HEADINGS
from game.mouse.scouting import sides_in_doubt
from game.mouse.speed_run import Route
from game.mouse.wall_map import ALL_CHECKED, WallMap
from game.ui.kit import text, theme
from game.ui.kit.canvas import Canvas, glyph
from game.ui.kit.controls import Position
from game.ui.kit.theme import SLOTS, Colour, Style, mix
from game.ui.mouse import painting
from game.ui.mouse.flooding import Flooding
from game.ui.mouse.ground import Ground, RouteKind, draw_route
from game.ui.mouse.lane import Lane

DOUBT_GLYPH = 1  # the aqua diamond
_FRESH_TRAIL = 40  # frames
_SMALLEST_NUMBERED = 17  # canvas units a cell

Label = tuple[pygame.Surface, Rect]


class MazeView:
    def __init__(self, lane: Lane) -> None:
        self.lane, self.ground = lane, Ground(lane.trial.maze)
        self.camera, self.pixel = self.ground.camera, self.ground.pixel
        self._labels: list[Label] = []
        self._marks: painting.Marks = {}
        self._trail: tuple[int, object, list[pygame.Surface]] = 0, None, []  # up to a step, as placed
        self._routes: tuple[object, pygame.Surface | None] = None, None

    def follow(self) -> None:
        u, v, _ = self.lane.pose
        self.camera.reveal((u / 2 - 0.5, self.ground.maze.height - v / 2 - 0.5), margin=2)

    def describe(self, pointer: Position) -> str:
        """The cell under the pointer or else the mouse, with any text of a program's, which the mouse may hide."""
        frame, pointed = self.lane.frame, self.ground.cell_at(pointer)
        x, y = pointed or (frame.u // 2, frame.v // 2)
        written = self._marks.get(("text", (x, y)))
        return f"{'Cell' if pointed else 'Mouse in'} {x},{y}" + (f"  “{written}”" if written else "")

    def draw(self, canvas: Canvas, rect: Rect, *, numbers: bool, best: bool) -> None:
        lane, ground = self.lane, self.ground
        ground.maze = lane.trial.maze  # a program may ask for the marked start and goal
        known, routes = lane.recording.map_at(lane.step), self._routes_on_show(best)
        drawn = lane.program and (lane.step, lane.program.marks.changes)
        state = len(known.readings), lane.frame.target, lane.frame.doubts, drawn, lane.is_proving, numbers, ground.maze
        if ground.place(canvas, rect, (state, routes)):
            self._paint(known, numbers and self.camera.size >= _SMALLEST_NUMBERED * canvas.scale)
        with canvas.clipped(rect):
            canvas.surface.blit(*ground.picture)
            self._draw_trail(canvas.surface, canvas.pixels(rect))
            self._draw_routes(canvas.surface, canvas.pixels(rect), routes)
            self._back_labels(canvas.surface)
            canvas.surface.fblits(self._labels)
            self._draw_mouse(canvas.surface)
            self._draw_crashes(canvas.surface)

    def draw_flooding(self, canvas: Canvas, rect: Rect, flooding: Flooding, step: int) -> None:
        """In place of `draw`."""
        lane, ground, moment = self.lane, self.ground, flooding.at(step)
        if ground.place(canvas, rect, (flooding, step)):
            known, numbers = lane.recording.map_at(lane.step), flooding.numbers(step)
            tiles = painting.known_tiles(ground.maze, known, lane.slot, None, {})
            painting.flood_over(tiles, numbers, int(flooding.distances.max()), moment.queued)
            ground.paint(tiles)
            fit = self.camera.size >= _SMALLEST_NUMBERED * canvas.scale
            self._labels = list(self._numbers(numbers, numbers >= 0)) if fit else []
        with canvas.clipped(rect):
            canvas.surface.blit(*ground.picture)
            self._draw_mouse(canvas.surface)
            canvas.surface.fblits(self._labels)
            if moment.taken:
                square = Rect(0, 0, self.camera.size, self.camera.size).move_to(
                    center=self.pixel(*place_of(moment.taken))
                )
                pygame.draw.rect(canvas.surface, theme.AMBER, square, canvas.thickness(3))

    def _routes_on_show(self, best: bool) -> dict[RouteKind, Route]:
        trial = self.lane.trial
        routes: dict[RouteKind, Route | None] = {"best": self.lane.best_route if best else None}
        if self.lane.shows_routes:
            routes |= {"fastest": trial.fastest_route, "shortest": trial.shortest_route}
        return {kind: route for kind, route in routes.items() if route}

    def _paint(self, known: WallMap, numbers: bool) -> None:
        lane, maze = self.lane, self.ground.maze
        self._marks = marks = lane.program.marks.at(lane.step) if lane.program else {}
        flood = None if lane.program else known.tile_flood(lane.frame.target)
        self.ground.paint(painting.known_tiles(maze, known, lane.slot, flood, marks))
        for u, v in (painting.wall_place(layer, *cell) for layer, cell in marks if layer.endswith("wall")):
            if maze.board.passable[-1 - v, u]:
                self.ground.stamp("false wall", (u, v))
        self._labels = []
        if numbers:
            self._labels += self._texts(marks) if lane.program else self._flood_numbers(known)
        if lane.is_proving:
            self._labels += self._doubts(known)

    def _doubts(self, known: WallMap) -> Iterable[Label]:
        diamond, maze = glyph(DOUBT_GLYPH, max(2, round(self.camera.size * 0.1))), self.ground.maze
        sides = self.lane.frame.doubts
        for side in sides_in_doubt(known, maze.start_cell, maze.goal_cells).tolist() if sides is None else sides:
            yield diamond, diamond.get_rect(center=self.pixel(side % known.stride, side // known.stride))

    def _flood_numbers(self, known: WallMap) -> Iterable[Label]:
        lane = self.lane
        distances = known.flood(lane.frame.target)
        bright = (known.cells >= ALL_CHECKED) | (distances == 0)
        for x, y in self.ground.maze.goal_cells:
            bright[y, x] = True
        for route in (lane.trial.fastest_route, lane.trial.shortest_route) if lane.shows_routes else ():
            for x, y in route.cells if route else ():
                distances[y, x] = -1
        return self._numbers(distances, bright)

    def _numbers(self, distances: Ints, bright: Bools) -> Iterable[Label]:
        style = Style(round(self.camera.size * (0.38 if self.camera.size > 30 else 0.46)), 600)
        height, width = distances.shape
        view = self.camera.visible.clip(0, 0, width, height)
        for y in range(height - view.bottom, height - view.top):
            row, lit = distances[y].tolist(), bright[y].tolist()
            for x in range(view.left, view.right):
                if row[x] >= 0:
                    image = text.render(str(row[x]), style, theme.BONE if lit[x] else theme.STONE5, 1, lit[x])
                    yield image, image.get_rect(center=self.pixel(2 * x + 1, 2 * y + 1))

    def _texts(self, marks: painting.Marks) -> Iterable[Label]:
        """Two rows of five characters, as in mms."""
        for (layer, (x, y)), value in marks.items():
            if layer == "text" and self.camera.area.collidepoint(middle := self.pixel(2 * x + 1, 2 * y + 1)):
                rows = [value[:5], value[5:]] if len(value) > 5 else [value]
                style = Style(round(self.camera.size * (0.4 if len(value) <= 3 else 0.27)), 600)
                for index, row in enumerate(rows):
                    image = text.render(row, style, theme.WHITE, 1, True)
                    drop = (index - (len(rows) - 1) / 2) * style.size * 1.15
                    yield image, image.get_rect(center=(middle[0], middle[1] + drop))

    def _draw_trail(self, surface: pygame.Surface, area: Rect) -> None:
        lane, size = self.lane, self.camera.size
        frames, light = lane.recording.frames, SLOTS[lane.slot]
        drawn, placing, layers = self._trail
        strokes = [(mix(light.dark, light.main, 0.3), size * 0.06)]
        if lane.program:  # it may paint the floor in any colour
            strokes.insert(0, (theme.INK, size * 0.06 + 2))
        if drawn > lane.step or placing != (size, self.camera.origin, area):
            drawn, layers = 0, [pygame.Surface(area.size) for _ in strokes]
        # Each piece is drawn once, so a long session costs no more than a short one.
        pieces = {piece for way in _ways(frames[drawn : lane.step + 1]) for piece in pairwise(way)}
        for layer, (colour, width) in zip(layers, strokes, strict=True):
            for piece in pieces:
                _polyline(layer, colour, self._points(piece, area), width)
            layer.set_colorkey((0, 0, 0))
            surface.blit(layer, area)
        self._trail = lane.step, (size, self.camera.origin, area), layers
        if lane.picked:
            first, last = lane.steps_of(lane.picked)
            for way in _ways(frames[first : last + 1]):
                draw_route(surface, self._points(way), max(1.5, size * 0.11), "fastest")
        elif not lane.shows_routes:
            *_, latest = _ways(frames[max(0, lane.step - _FRESH_TRAIL) : lane.step + 1])
            fresh = self._points([*latest, lane.pose[:2]])
            for age, pair in enumerate(pairwise(fresh), 1):
                share = age / len(fresh)
                _polyline(surface, mix(light.dark, light.main, 0.3 + 0.7 * share), pair, size * (0.06 + 0.06 * share))

    def _back_labels(self, surface: pygame.Surface) -> None:
        """A picked run is as bright as the numbers that it passes under, so those get a dark plate."""
        if self.lane.picked and self._labels:
            first, last = self.lane.steps_of(self.lane.picked)
            cells = {(frame.u | 1, frame.v | 1) for frame in self.lane.recording.frames[first : last + 1]}
            middles = set(self._points(cells))
            for _, area in self._labels:
                if area.center in middles:
                    pygame.draw.rect(surface, theme.INK, area.inflate(2, -2), border_radius=area.h // 3)

    def _draw_routes(self, surface: pygame.Surface, area: Rect, routes: dict[RouteKind, Route]) -> None:
        if not routes:
            return
        placing, layer = self._routes
        if layer is None or placing != (self.camera.size, self.camera.origin, area, routes):
            layer = pygame.Surface(area.size, pygame.SRCALPHA)
            for kind, route in routes.items():
                draw_route(layer, self._points(route.waypoints, area), max(1.5, self.camera.size * 0.11), kind)
            layer.set_alpha(255, pygame.RLEACCEL)  # it is nearly all clear
            self._routes = (self.camera.size, self.camera.origin, area, routes), layer
        surface.blit(layer, area)

    def _draw_crashes(self, surface: pygame.Surface) -> None:
        """Each on the wall or the post that was hit."""
        burst = painting.emblem("crash", max(20, round(self.camera.size)))
        for u, v, heading in set(self.lane.trial.robot.crashes[: self.lane.frame.crashes]):
            across, up = HEADINGS[heading]
            surface.blit(burst, burst.get_rect(center=self.pixel(u + across, v + up)))

    def _points(self, places: Iterable[Sequence[float]], within: Rect | None = None) -> list[tuple[int, int]]:
        left, top = within.topleft if within else (0, 0)
        return [(x - left, y - top) for x, y in (self.pixel(*place) for place in places)]

    def _draw_mouse(self, surface: pygame.Surface) -> None:
        lane = self.lane
        u, v, heading = lane.pose
        sensing = lane.frame.phase in ("Searching", "Proving") and not lane.is_over
        body = painting.robot(lane.slot, max(24, round(self.camera.size * 1.5)), sensing)
        turned = pygame.transform.rotozoom(body, -45 * heading, 1)
        surface.blit(turned, turned.get_rect(center=self.pixel(u, v)))


def _ways(frames: Sequence[Frame]) -> list[list[tuple[int, int]]]:
    """The places that it went through, broken wherever it was lifted."""
    unbroken = groupby(frames, key=lambda frame: frame.resets)
    return [[place for place, _ in groupby(frame[:2] for frame in part)] for _, part in unbroken]


def _polyline(surface: pygame.Surface, colour: Colour, points: Sequence[tuple[int, int]], width: float) -> None:
    if len(points) > 1:
        pygame.draw.lines(surface, colour, False, points, max(1, round(width)))
