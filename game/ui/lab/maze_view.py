"""The middle of the lab: the board, the playhead that moves its show along, and the line that says what is going on."""

from math import floor, log

from pygame import Rect

from game.lab.figures import distance
from game.lab.puzzle import Puzzle
from game.nav import Point, trace
from game.ui.kit import theme
from game.ui.kit.camera import ART, Camera
from game.ui.kit.canvas import Canvas, glyph
from game.ui.kit.sprites import sprite
from game.ui.kit.transport import SPEEDS, Transport
from game.ui.kit.widgets import button, note
from game.ui.lab import markers
from game.ui.lab.floor import Floor, colour_of
from game.ui.lab.show import Show

_SPEEDS = (*SPEEDS, 2500, 5000, 10_000, 25_000, 50_000, 100_000, 250_000, 500_000)
_SLOWEST_BY_DEFAULT = 4
_WALK_SECONDS, _SLOWEST_WALK = 6, 8
_NUMBERED_FROM = 34  # canvas units a tile
_GLYPHS_FROM = 9  # pixels a tile
_CAPTION_HEIGHT = 56
_FRONTIER_SLOT, _TRAIL_SLOT = 1, 2
_LEGEND_GLYPHS = {trace.ACTIVE: _FRONTIER_SLOT, trace.TRAIL: _TRAIL_SLOT, trace.FAR_DONE: _TRAIL_SLOT}


class MazeView:
    def __init__(self, show: Show) -> None:
        self.camera = Camera(*show.floor_after.shape[::-1])
        self.transport = Transport(speed=1, speeds=_SPEEDS)
        self._natural_notch = self._preference = 0
        self.present(show)

    def present(self, show: Show, seconds: float = 8, *, finished: bool = False) -> None:
        """The speed is set to take about that long, and then as many notches off as the user left the last show."""
        self.show, self._floor = show, Floor(show)
        height, width = show.floor_after.shape
        if (width, height) != (self.camera.width, self.camera.height):
            self.camera = Camera(width, height)
        self.transport.restart(show.reveal + show.walk_steps)
        if finished:
            self.transport.seek(show.reveal)
        if show.reveal:
            self._set_speed(max(show.reveal / seconds, _SLOWEST_BY_DEFAULT))
        self.update(0)

    def _set_speed(self, wanted: float) -> None:
        transport = self.transport
        if transport.speed != _SPEEDS[self._notch]:
            self._preference = _SPEEDS.index(int(transport.speed)) - self._natural_notch
        self._natural_notch = min(range(len(_SPEEDS)), key=lambda notch: abs(log(_SPEEDS[notch] / wanted)))
        transport.speed = _SPEEDS[self._notch]

    @property
    def _notch(self) -> int:
        return min(max(self._natural_notch + self._preference, 0), len(_SPEEDS) - 1)

    @property
    def revealed(self) -> bool:
        return self.transport.step >= self.show.reveal

    def shows(self, point: Point) -> bool:
        camera = self.camera
        return point[0] < camera.width and point[1] < camera.height and camera.area.collidepoint(camera.middle(point))

    def update(self, seconds: float) -> None:
        show, transport = self.show, self.transport
        if self.revealed:  # a walk has far fewer steps than its search, and would be over in a blink
            transport.update(
                seconds * max(show.walk_steps / _WALK_SECONDS, _SLOWEST_WALK) / _SPEEDS[self._natural_notch]
            )
        else:
            transport.update(seconds)
            transport.position = min(transport.position, show.reveal)
        self._floor.seek(transport.step)

    def draw(self, canvas: Canvas, rect: Rect, status: str = "") -> Rect:
        """The ground and the algorithm's own marks. Returns the board's part of `rect`."""
        view = Rect(rect.topleft, (rect.w, rect.h - _CAPTION_HEIGHT))
        self.camera.place(canvas, view)
        self._draw_caption(canvas, Rect(view.bottomleft, (rect.w, _CAPTION_HEIGHT)), status)
        with canvas.clipped(view):
            self._floor.paint(canvas.surface, self.camera)
            self._draw_marks(canvas)
            if self.revealed and self.show.route is not None:
                markers.ribbon(canvas, self.camera, self.show.route, theme.WHITE)
            if self.camera.size >= _NUMBERED_FROM * canvas.scale and self.show.guide:
                self._draw_scores(canvas)
            if not self.revealed and (current := self.show.replay.current):
                self._draw_current(canvas, *current)
        return view

    def _draw_marks(self, canvas: Canvas) -> None:
        camera, replay = self.camera, self.show.replay
        if camera.size < _GLYPHS_FROM:
            return
        marks = replay.grid(replay.marks)[markers.in_view(camera)]
        violet = (marks == trace.TRAIL) | (marks == trace.FAR_DONE)
        markers.scatter(canvas, camera, glyph(_TRAIL_SLOT, round(camera.size / 7)), violet)
        if trace.WALK_END in self.show.legend:
            markers.scatter(canvas, camera, sprite("rat", camera.size / ART), marks == trace.WALK_END)
            return
        frontier = (marks == trace.ACTIVE) | (marks == trace.FAR_ACTIVE)
        if camera.size < _NUMBERED_FROM * canvas.scale or not self.show.guide:
            markers.scatter(canvas, camera, glyph(_FRONTIER_SLOT, round(camera.size / 6)), frontier)

    def _draw_scores(self, canvas: Canvas) -> None:
        camera, replay = self.camera, self.show.replay
        for point in markers.chosen_points(camera, replay.grid(replay.marks)[markers.in_view(camera)] > 0):
            if scores := self.show.scores(point):
                rank, middle = scores[1] if self.show.greedy else sum(scores), canvas.units(camera.middle(point))
                canvas.text(f"{round(rank, 1):g}", middle, theme.KEYCAP, theme.WHITE, "center", outlined=True)

    def _draw_current(self, canvas: Canvas, point: Point, verb: int) -> None:
        colour = theme.DANGER if verb == trace.RETREAT else theme.WHITE
        if self.show.carving:
            markers.figure(canvas, self.camera, "undo" if verb == trace.RETREAT else "sapper", point, colour)
        else:
            markers.brackets(canvas, self.camera, point, colour)

    def draw_ends(self, canvas: Canvas, puzzle: Puzzle, walker: str) -> None:
        camera, route = self.camera, self.show.route
        markers.figure(canvas, camera, "stairs", puzzle.goal, theme.BONE)
        markers.tag(canvas, camera, "Goal", puzzle.goal)
        progress = self.transport.position - self.show.reveal
        if route is None or progress <= 0:
            markers.figure(canvas, camera, walker, puzzle.start, theme.AMBER)
        else:
            step = min(floor(progress), len(route) - 2)
            (x, y), (next_x, next_y), share = route[step], route[step + 1], progress - step
            hop = 0.5 * share * (1 - share)
            place = x + (next_x - x) * share, y + (next_y - y) * share - hop
            markers.figure(canvas, camera, "door", puzzle.start, theme.STONE5)
            markers.figure(canvas, camera, walker, place, theme.AMBER, flipped=bool(next_x < x))
        markers.tag(canvas, camera, "Start", puzzle.start)

    def draw_inspector(self, canvas: Canvas, point: Point) -> None:
        """What the algorithm knows of one tile."""
        replay = self.show.replay
        markers.brackets(canvas, self.camera, point, theme.AMBER)
        state = self.show.legend.get(int(replay.marks[replay.tile(point)]))
        text = f"Tile {point[0]},{point[1]}" + (f": {state.lower()}" if state else "")
        if scores := self.show.scores(point):
            text += "\ng {}  +  h {}  =  f {}".format(*map(distance, (*scores, sum(scores))))
        square = self.camera.square(point)
        note(canvas, text, Rect(canvas.units(square.topleft), canvas.units(square.size)).inflate(0, 8))

    def _draw_caption(self, canvas: Canvas, rect: Rect, status: str) -> None:
        caption = status or self.show.caption(self.transport.step)
        canvas.text(caption, (rect.left + 4, rect.top + 16), theme.STRONG, width=rect.w - 8)
        left, y = rect.left + 4, rect.bottom - 14
        for mark, name in self.show.legend.items():
            if mark == trace.WALK_END:
                canvas.sprite("rat", (left + 7, y), 1)
            elif mark in _LEGEND_GLYPHS:
                canvas.glyph(_LEGEND_GLYPHS[mark], (left + 7, y))
            else:
                canvas.box(Rect(left, y - 7, 14, 14), colour_of(mark), theme.INK, 1)
            left = canvas.text(name, (left + 19, y), theme.SMALL, theme.MUTED).right + 12
        camera = self.camera
        for label, name, place, action, tip in (
            ("−", "Zoom out", Rect(-106, 0, 28, 24), lambda: camera.zoom(-2), "Zoom out (-)"),
            (
                "+",
                "Zoom in",
                Rect(-74, 0, 28, 24),
                lambda: camera.zoom(2),
                "Zoom in (+); drag with the right button to pan",
            ),
            ("Fit", "Fit", Rect(-42, 0, 42, 24), lambda: camera.zoom(-99), "Show the whole board"),
        ):
            usable = label == "+" or not camera.shows_all
            area = place.move(rect.right, y - 12)
            button(canvas, area, label, action if usable else None, name=name, tip=tip, style=theme.SMALL_STRONG)
