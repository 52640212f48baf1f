"""The middle of the lab: the board, the playhead that moves its show along, and the line that says what is going on."""

from functools import partial
from math import log

from pygame import Rect

from game.lab.explanation import GROUND_NAMES, address
from game.lab.puzzle import Puzzle
from game.nav import Point, trace
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.transport import SPEEDS, Transport
from game.ui.kit.widgets import button, note, shortcut
from game.ui.lab import markers, terrain
from game.ui.lab.board_view import FRONTIER_SLOT, TRAIL_SLOT, BoardView
from game.ui.lab.floor import colour_of
from game.ui.lab.show import Show

LAB_SPEEDS = (*SPEEDS, 2500, 5000, 10_000, 25_000, 50_000, 100_000, 250_000, 500_000)
_SLOWEST_BY_DEFAULT = 4
_WALK_SECONDS, _SLOWEST_WALK = 6, 8
_CAPTION_HEIGHT = 60
_CAPTION = theme.Style(18, 600)
_LEGEND_GLYPHS = {trace.TRAIL: TRAIL_SLOT, trace.FAR_DONE: TRAIL_SLOT, trace.ACTIVE: FRONTIER_SLOT}
_FIGURE_TIPS = {
    "g": "the cost from the start",
    "h": "the guess at the cost to the goal",
    "f": "g + h, by which tiles are ranked",
    "steps": "how many steps it is from where the search began",
    "depth": "how deep in the stack it was pushed",
}


class MazeView:
    def __init__(self, show: Show) -> None:
        self.board = BoardView(show)
        self.transport = Transport(speed=1, speeds=LAB_SPEEDS)
        self.arrows = True
        self.pointed: Point | None = None  # the tile that is being inspected
        self._figure: str | None = None  # as chosen; with none, or one that the solver lacks, the one that it goes by
        self._natural_notch = self._preference = 0
        self.present(show)

    @property
    def show(self) -> Show:
        return self.board.show

    @property
    def camera(self) -> Camera:
        return self.board.camera

    @property
    def _figures(self) -> tuple[str, ...]:
        return self.show.why.method.figures if self.show.why else ()

    @property
    def figure(self) -> str:
        """What is written on the tiles, if anything."""
        if self._figure is not None and self._figure in ("", *self._figures):
            return self._figure
        return self._figures[-1] if self._figures else ""

    def present(
        self, show: Show, seconds: float = 8, slowest: int = _SLOWEST_BY_DEFAULT, *, finished: bool = False
    ) -> None:
        """The speed is set to take about that long, and then as many notches off as the user left the last show."""
        self.board = BoardView(show, self.camera)
        self.transport.restart(show.reveal + show.walk_steps)
        if finished:
            self.transport.seek(show.reveal)
        if show.reveal:
            self._set_speed(max(show.reveal / seconds, slowest))
        self.update(0)

    def _set_speed(self, wanted: float) -> None:
        transport = self.transport
        if transport.speed != LAB_SPEEDS[self._notch]:
            self._preference = LAB_SPEEDS.index(int(transport.speed)) - self._natural_notch
        self._natural_notch = min(range(len(LAB_SPEEDS)), key=lambda notch: abs(log(LAB_SPEEDS[notch] / wanted)))
        transport.speed = LAB_SPEEDS[self._notch]

    @property
    def _notch(self) -> int:
        return min(max(self._natural_notch + self._preference, 0), len(LAB_SPEEDS) - 1)

    @property
    def revealed(self) -> bool:
        return self.transport.step >= self.show.reveal

    def shows(self, point: Point) -> bool:
        camera = self.camera
        return point[0] < camera.width and point[1] < camera.height and camera.area.collidepoint(camera.middle(point))

    def update(self, seconds: float) -> None:
        show, transport = self.show, self.transport
        if self.revealed:  # a walk has far fewer steps than its search, and would be over in a blink
            pace = max(show.walk_steps / _WALK_SECONDS, _SLOWEST_WALK) / self._going
            transport.update(seconds * pace / LAB_SPEEDS[self._natural_notch])
        else:
            transport.update(seconds)
            transport.position = min(transport.position, show.reveal)
        self.board.seek(transport.step)

    @property
    def _going(self) -> float:
        """The cost of the step being walked, as far as it is worth waiting for."""
        show, step = self.show, self.transport.step - self.show.reveal + 1
        if show.costed is None or show.route is None or step >= len(show.route):
            return 1
        return min(int(show.costed.flat_costs[show.costed.tile(show.route[step])]), max(GROUND_NAMES))

    def draw(self, canvas: Canvas, rect: Rect, status: str = "") -> Rect:
        """The ground and the algorithm's own marks. Returns the board's part of `rect`."""
        view = Rect(rect.topleft, (rect.w, rect.h - _CAPTION_HEIGHT))
        self.camera.place(canvas, view)
        caption = status or self.show.caption(self.transport.step)
        canvas.text(caption, (rect.left + 4, view.bottom + 17), _CAPTION, theme.WHITE, width=rect.w - 8)
        row = Rect(rect.left + 4, rect.bottom - 26, rect.w - 4, 24)
        row.w = zoom_buttons(canvas, row, self.camera) - row.left - 10
        row.w = self._draw_switches(canvas, row) - row.left
        self._draw_legend(canvas, row)
        with canvas.clipped(view):
            self.board.draw(canvas, self.figure, arrows=self.arrows, pointed=self.pointed)
        return view

    def draw_ends(self, canvas: Canvas, puzzle: Puzzle, walker: str) -> None:
        """The ends' labels would hide a neighbour's number, so they go once a numbered search is under way."""
        tagged = not (self._figures and self.transport.step)
        progress = self.transport.position - self.show.reveal
        self.board.draw_ends(canvas, puzzle, walker, self.show.route, progress, tagged=tagged)

    def draw_inspector(self, canvas: Canvas, puzzle: Puzzle, point: Point) -> None:
        """What the algorithm knows of one tile."""
        replay, why, cost = self.show.replay, self.show.why, puzzle.cost_at(point)
        markers.brackets(canvas, self.camera, point, theme.AMBER)
        mark, event = int(replay.marks[replay.tile(point)]), int(replay.latest[replay.tile(point)])
        state = self.show.legend.get(mark)
        lines = [f"Tile {address(point)}" + (f": {state.lower()}" if state else "")]
        if cost > 1:
            lines.append(f"{GROUND_NAMES.get(cost, 'it').capitalize()} costs {cost} to step onto")
        if why and self._figures and mark not in (trace.UNTOUCHED, trace.SCANNED):
            lines.append(",  ".join(f"{name} = {value}" for name, value in why.figures(event).items()))
            if parent := why.parents[event]:
                lines.append(f"Reached from {address(replay.point(parent))}")
        square = self.camera.square(point)
        note(canvas, "\n".join(lines), Rect(canvas.units(square.topleft), canvas.units(square.size)).inflate(0, 8))

    def _draw_legend(self, canvas: Canvas, row: Rect) -> None:
        """As much as fits."""
        left, y = row.left, row.centery
        grounds = {
            -cost: f"{name.capitalize()} {cost}" for cost, name in GROUND_NAMES.items() if cost in self.show.prices
        }
        for mark, name in {**self.show.legend, **grounds}.items():
            if left + 19 + canvas.measure(name, theme.SMALL) > row.right:
                break
            if mark < 0:
                canvas.image(terrain.tile(-mark, canvas.thickness(14)), (left + 7, y))
            elif mark == trace.WALK_END:
                canvas.sprite("rat", (left + 7, y), 1)
            elif mark in _LEGEND_GLYPHS and not self._figures:
                canvas.glyph(_LEGEND_GLYPHS[mark], (left + 7, y))
            else:
                canvas.box(Rect(left, y - 7, 14, 14), colour_of(mark), theme.INK, 1)
            left = canvas.text(name, (left + 19, y), theme.SMALL, theme.MUTED).right + 12

    def _draw_switches(self, canvas: Canvas, row: Rect) -> int:
        """For the arrows and the numbers, at the right of `row`. Returns their left edge."""
        figures, right = self._figures, row.right
        if not figures:
            return right
        for name in reversed(figures):
            area = Rect(0, row.top, max(26, canvas.measure(name, theme.SMALL_STRONG) + 16), row.h).move_to(right=right)
            pick = partial(setattr, self, "_figure", "" if name == self.figure else name)
            tip = f"On each tile, {_FIGURE_TIPS[name]} (T). Zoom in if they do not fit."
            button(canvas, area, name, pick, selected=name == self.figure, tip=tip, style=theme.SMALL_STRONG)
            right = area.left - 2
        in_turn = *figures, ""
        shortcut(canvas, "T", partial(setattr, self, "_figure", in_turn[in_turn.index(self.figure) - 1]))
        area, flip = Rect(right - 66, row.top, 64, row.h), partial(setattr, self, "arrows", not self.arrows)
        tip = "From each tile back to the one that it was reached from (P)"
        button(canvas, area, "Arrows", flip, selected=self.arrows, tip=tip, style=theme.SMALL_STRONG)
        shortcut(canvas, "P", flip)
        return area.left


def zoom_buttons(canvas: Canvas, row: Rect, camera: Camera) -> int:
    """At the right of `row`. Returns their left edge."""
    for label, name, left, width, steps, tip in (
        ("−", "Zoom out", -98, 26, -2, "Zoom out (-)"),
        ("+", "Zoom in", -70, 26, 2, "Zoom in (+); drag with the right button to pan"),
        ("Fit", "Fit", -42, 42, -99, "Show the whole board"),
    ):
        action = partial(camera.zoom, steps) if steps > 0 or not camera.shows_all else None
        area = Rect(row.right + left, row.top, width, row.h)
        button(canvas, area, label, action, name=name, tip=tip, style=theme.SMALL_STRONG)
    return row.right - 98
