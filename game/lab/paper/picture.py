"""One search on a page, at any of its moments."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from game.lab.comparison import title_of
from game.lab.explanation import Explanation, spell
from game.lab.figures import verdict
from game.lab.genetics.chronicle import PHASES, EvolutionTrace
from game.lab.genetics.walking import Retracer
from game.lab.paper import ground, page
from game.lab.paper.page import FAINT, GOAL, INK, PAPER, ROUTE, START, WALL
from game.lab.runs import Search
from game.lab.solvers import SOLVERS
from game.lab.trace_cursor import TraceCursor
from game.nav import Board, trace

_WIDTH, _TALLEST, _MARGIN, _HEADER, _FOOTER = 720, 760, 30, 88, 80  # points
_LARGEST_TILE, _RULED_FROM, _NUMBERED_FROM, _ALL_FIGURES_FROM = 54, 9, 15, 29
_EARLY, _LATE = "#fff3cf", "#ffcf70"
_TINTS = {
    trace.DONE: "#ffe1a0",
    trace.ACTIVE: "#7fe0d2",
    trace.TRAIL: "#c7aefc",
    trace.FAR_DONE: "#e2d6ff",
    trace.FAR_ACTIVE: "#7fe0d2",
    trace.SCANNED: "#eee8ff",
    trace.FILLED: "#b9b6c6",
    trace.WALK_END: "#0b6b62",
}
_FITTEST = "#6a3fc0"
_RGB = np.array([to_rgb(_TINTS.get(mark, PAPER)) for mark in range(16)], np.float32)
_FINEST = 1.3  # pixels a tile; finer tiles are pooled, which drops a maze's walls and keeps the search's shape


@cache
def _lettering(text: str, weight: int) -> Path:
    """One point high, round its middle. As shapes, hundreds of numbers are drawn in the time of one `Text`."""
    shape = TextPath((0, 0), text, 1, FontProperties(weight=weight))
    across = np.asarray(shape.vertices)[np.asarray(shape.codes) != Path.CLOSEPOLY, 0]
    squeeze = min(1, 1.7 / np.ptp(across))
    return shape.transformed(Affine2D().translate(-(across.min() + across.max()) / 2, -0.34).scale(squeeze))


def _tile_size(board: Board) -> float:
    return min((_WIDTH - 2 * _MARGIN) / board.width, _TALLEST / board.height, _LARGEST_TILE)


def pictures(searches: Sequence[Search], dpi: float) -> "list[Picture]":
    """Of one board, on one page."""
    board = searches[0].puzzle.board
    panels = page.panels(_WIDTH, _HEADER + _tile_size(board) * board.height + _FOOTER, len(searches), dpi)
    return list(map(Picture, searches, panels))


class Picture:
    """What never changes is drawn at once. The other methods return what they drew, for an animation to remove."""

    def __init__(self, search: Search, axes: Axes) -> None:
        self.search, self.solver, self.axes = search, SOLVERS[search.run.solver], axes
        board = self.board = search.puzzle.board
        self.cursor = TraceCursor(search.trace, board.width, board.height, fine=search.goes_by_line)
        tile, dpi = _tile_size(board), axes.figure.dpi
        self.frame = ground.Frame((_WIDTH - tile * board.width) / 2, _HEADER, tile)
        self.bottom = _HEADER + tile * board.height
        self.kinds, self.explanation = ground.terrains(board), None
        if tile >= _NUMBERED_FROM and search.goes_by_line:
            self.explanation = Explanation(self.cursor, search.puzzle, search.run.solver, search.options)
        self._pool = math.ceil(_FINEST * 72 / (tile * dpi))
        self._walls = ~self._pooled(board.passable)
        self._ground = np.ones((*self._walls.shape, 3), np.float32)
        for terrain, where in self.kinds:
            self._ground[self._pooled(where)] = to_rgb(terrain.tint)
        self._route_ink = "#ff9c85" if self.explanation else ROUTE  # pale, if there are numbers on it
        self._heading()
        self._legend()
        self.over = self._board()

    def _pooled(self, grid: Any) -> Any:
        """The greatest in each square of tiles."""
        pooled = grid[:: self._pool, :: self._pool].copy()
        for y, x in np.ndindex(self._pool, self._pool):
            part = grid[y :: self._pool, x :: self._pool]
            corner = pooled[: part.shape[0], : part.shape[1]]
            np.maximum(corner, part, out=corner)
        return pooled

    def _heading(self) -> None:
        search, room = self.search, _WIDTH - 2 * _MARGIN
        title = title_of(search.run.solver, search.options.heuristic)
        self.axes.text(_MARGIN, 40, title, size=page.size_to_fit(title, 22, room, 700), weight=700)
        self.axes.text(_MARGIN, 59, search.subject, size=page.size_to_fit(search.subject, 11, room), color=FAINT)

    def _legend(self) -> None:
        tints = _TINTS | ({trace.TRAIL: _FITTEST} if self.search.run.fitness else {})
        entries = [(name, tints[mark], None) for mark, name in self.search.legend.items()]
        entries += [("Route", self._route_ink, None)] * (self.search.run.path is not None)
        left, y = float(_MARGIN), self.bottom + 42
        for name, tint, terrain in [*entries, *((kind.name, kind.tint, kind) for kind, _ in self.kinds)]:
            self.axes.plot(left + 6, y, "s", markersize=12, color=tint, markeredgecolor=FAINT, markeredgewidth=0.4)
            if terrain:
                ground.signs(self.axes, terrain, np.array([(left + 6, y)]), 7)
            self.axes.text(left + 17, y, name, va="center_baseline")
            left += 31 + page.text_width(name, 10)
        if self.explanation:
            figures = self.explanation.method.figures
            key = {"f": "f = g + h", "steps": "steps from the start", "g": "cost so far", "h": "the guess, h"}
            words = f"Numbers: {key.get(figures[-1], figures[-1])}"
            words += ", under g and h" if len(figures) == 3 and self.frame.tile >= _ALL_FIGURES_FROM else ""
            self.axes.text(_WIDTH - _MARGIN, y, words, color=FAINT, ha="right", va="center_baseline")

    def _board(self) -> list[Any]:
        """Returns what lies over the search's colours."""
        axes, board, (left, top, tile), over = self.axes, self.board, self.frame, list[Any]()
        if tile >= _RULED_FROM:
            over += ground.rules(axes, self.frame, board)
            over.append(ground.blocks(axes, self.frame, ~board.passable, WALL))
            every = 1 if tile >= _NUMBERED_FROM else 5
            across, down = range(0, board.width, every), range(0, board.height, every)
            places = [
                *((left + (x + 0.5) * tile, top - 7) for x in across),
                *((left - 9, top + (y + 0.5) * tile) for y in down),
            ]
            self._write([*map(str, across), *map(str, down)], np.array(places), 7.5, FAINT)
            aside = np.array([0, 0.36 * tile]) * bool(self.explanation)
            for terrain, where in self.kinds:
                places = self.frame.middles(np.argwhere(where)[:, ::-1]) + aside
                over.append(ground.signs(axes, terrain, places, tile * (0.4 if self.explanation else 0.55)))
        size, ends = max(tile * 0.86, 11), (self.search.puzzle.start, self.search.puzzle.goal)
        for end, letter, colour in zip(ends, "SG", (START, GOAL), strict=True):
            middle = self.frame.middles(end)
            over += axes.plot(*middle.T, "o", markersize=size, color=colour, markeredgecolor=PAPER, zorder=8)
            over.append(self._write([letter], middle, size * 0.68, PAPER, 700, zorder=9))
        return over

    def _write(
        self, texts: list[str], places: Any, size: float, colour: str, weight: int = 400, zorder: float = 7
    ) -> Any:
        shapes = [_lettering(text, weight) for text in texts]
        look: Any = {"facecolors": colour, "linewidths": 0, "zorder": zorder, "transform": Affine2D()}
        letters = PathCollection(shapes, [size**2], offsets=places, offset_transform=self.axes.transData, **look)
        return self.axes.add_collection(letters, autolim=False)

    def moment(self, step: int | None) -> list[Any]:
        """After that many steps or, with None, the result."""
        cursor, axes, frame, run = self.cursor, self.axes, self.frame, self.search.run
        cursor.seek(cursor.steps if step is None else step)
        drawn = [self._colours(), *self._numbers(), *self._walkers(fittest=step is not None or run.path is None)]
        route = run.fault.route if run.fault else run.path
        if step is None and route is not None:
            width = frame.tile * 0.62 if self.explanation else max(1.2, frame.tile * 0.25)
            look: Any = {"color": self._route_ink, "solid_capstyle": "round", "zorder": 2.5}
            drawn += axes.plot(*frame.middles(route).T, linewidth=width, **look)
            if run.fault:
                cross: Any = {"markersize": max(10, frame.tile), "color": ROUTE, "markeredgecolor": PAPER, "zorder": 10}
                drawn += axes.plot(*frame.middles(route[-1]).T, "X", **cross)
        elif step and cursor.current and not run.fitness:
            drawn += self.ring(cursor.current[0], "s")
        return drawn

    def ring(self, point: ArrayLike, shape: str) -> list[Any]:
        look: Any = {"markersize": max(6, self.frame.tile), "fillstyle": "none", "markeredgewidth": 2.5, "zorder": 10}
        return self.axes.plot(*self.frame.middles(point).T, shape, color=INK, **look)

    def say(self, words: str, size: float = 12) -> Any:
        if len(words) * size > 1000:
            size = page.size_to_fit(words, size, _WIDTH - 2 * _MARGIN, 700)
        return self.axes.text(_MARGIN, self.bottom + 22, words, size=size, weight=700)

    def as_exercise(self, rules: str, *, solved: bool) -> None:
        """Unless it is solved, every tile with no numbers yet has blanks, so that none gives the search away."""
        page.name_line(self.axes, _WIDTH - _MARGIN, 40, solved)
        self.axes.text(_MARGIN, self.bottom + 61, rules, size=9, color=FAINT, va="center_baseline")
        if self.explanation and not solved:
            free = self.board.passable & (self.cursor.grid(self.cursor.marks) == trace.UNTOUCHED)
            free[self.search.puzzle.start[::-1]] = free[self.search.puzzle.goal[::-1]] = False
            middles, tile = self.frame.middles(np.argwhere(free)[:, ::-1]), self.frame.tile
            for x, y, size, _ in self._places(self.explanation).values():
                xs, ys = (middles + np.array([x, y + size * 0.5]) * tile).T
                self.axes.hlines(ys, xs - size * tile * 0.7, xs + size * tile * 0.7, FAINT, linewidth=0.5, zorder=7)

    def _walkers(self, *, fittest: bool) -> list[Any]:
        """Of an evolution: a dot where each stopped, under a line for the fittest one's walk."""
        cursor, frame, board, puzzle = self.cursor, self.frame, self.board, self.search.puzzle
        if not (isinstance(cursor.trace, EvolutionTrace) and cursor.step):
            return []
        ends = frame.middles(board.points(np.flatnonzero(cursor.marks == trace.WALK_END)))
        dots: Any = {"markersize": max(3, frame.tile * 0.3), "color": _TINTS[trace.WALK_END], "zorder": 3.2}
        drawn = self.axes.plot(*ends.T, "o", **dots)
        if fittest:
            genes = cursor.trace.generations[(cursor.step - 1) // len(PHASES)].fittest
            walk = board.points(Retracer(board, board.tile(puzzle.start), board.tile(puzzle.goal)).tiles(genes))
            drawn += self.axes.plot(*frame.middles(walk).T, color=_FITTEST, lw=max(1.2, frame.tile * 0.2), zorder=4)
        return drawn

    def _colours(self) -> Any:
        """Tiles visited later are darker, so that a still picture shows the order too."""
        cursor, board, (left, top, tile) = self.cursor, self.board, self.frame
        marks, under = self._pooled(cursor.grid(cursor.marks)), self._ground
        if self.search.run.fitness:
            marks[(marks == trace.TRAIL) | (marks == trace.WALK_END)] = trace.ACTIVE  # `_walkers` draws these
        colours, done = _RGB[marks], marks == trace.DONE
        age = self._pooled(cursor.grid(cursor.latest))[done, None] / max(1, len(cursor.trace.events))
        colours[done] = np.array(to_rgb(_EARLY)) * (1 - age) + np.array(to_rgb(_LATE)) * age
        if self.kinds:
            if tile < _RULED_FROM:  # with no room for its sign, only a tint tells visited mud from visited floor
                colours = np.where(done[..., None] & (under < 1), (2 * colours + under) / 3, colours)
            colours = np.where(marks[..., None] > 0, colours, under)
        if tile < _RULED_FROM:
            colours[self._walls] = to_rgb(WALL)
        extent = left, left + tile * board.width, self.bottom, top
        smoothing = "none" if tile * self.axes.figure.dpi > 3 * 72 else "antialiased"
        pixels = (colours * 255).round().astype(np.uint8)
        return self.axes.imshow(pixels, extent=extent, interpolation=smoothing, aspect="auto", zorder=1)

    def _places(self, explanation: Explanation) -> dict[str, tuple[float, float, float, int]]:
        """Where each figure stands from a tile's middle, and its size, in tiles; then its weight."""
        figures, roomy = explanation.method.figures, self.frame.tile >= _ALL_FIGURES_FROM
        places = {figures[-1]: (0.0, 0.06 * roomy, 0.4 if roomy else 0.48, 700)}
        return places | (
            {"g": (-0.24, -0.29, 0.24, 400), "h": (0.24, -0.29, 0.24, 400)} if roomy and figures[2:] else {}
        )

    def _numbers(self) -> list[Any]:
        explanation, cursor, tile = self.explanation, self.cursor, self.frame.tile
        if explanation is None:
            return []
        tiles = np.flatnonzero((cursor.marks > 0) & (cursor.marks != trace.SCANNED))
        tiles = np.setdiff1d(tiles, [cursor.tile(self.search.puzzle.start), cursor.tile(self.search.puzzle.goal)])
        if not tiles.size:
            return []
        events = cursor.latest[tiles].astype(np.int64)
        points = self.board.points(tiles)
        middles, roomy = self.frame.middles(points), tile >= _ALL_FIGURES_FROM
        drawn = [
            self._write(
                list(map(spell, explanation.numbers(events, name))),
                middles + np.array([x, y]) * tile,
                size * tile,
                INK,
                weight,
            )
            for name, (x, y, size, weight) in self._places(explanation).items()
        ]
        parents = explanation.parents[events]
        ways = np.sign(self.board.points(parents) - points)[parents > 0]
        if roomy and ways.size:  # a small arrowhead on the edge that faces the parent
            heads = [
                Path(np.array([(dx, -dy), (-dx + dy, dy + dx), (-dx - dy, dy - dx)]) / np.hypot(dx, dy))
                for dx, dy in ways
            ]
            look: Any = {"facecolors": FAINT, "linewidths": 0, "zorder": 6, "transform": Affine2D()}
            edges = middles[parents > 0] + ways * tile / 2
            arrows = PathCollection(
                heads, [(tile / 12) ** 2], offsets=edges, offset_transform=self.axes.transData, **look
            )
            drawn.append(self.axes.add_collection(arrows, autolim=False))
        return drawn

    def caption(self, step: int | None) -> str:
        """Of the moment that was drawn last."""
        run, cursor = self.search.run, self.cursor
        if step is None:
            said = verdict(run)
            cut = "" if cursor.trace.complete else " Only the first of them are shown."
            return ("" if run.fault else f"{run.expanded:,} tiles expanded.{cut} ") + said[0].upper() + said[1:]
        if cursor.current is None:
            return "Before the first step"
        if isinstance(cursor.trace, EvolutionTrace):
            number = (step - 1) // len(PHASES)
            now = cursor.trace.generations[number]
            news = f"{now.arrivals} arrived; the shortest took {now.route:,} steps" if now.route else "none has arrived"
            return f"Generation {number + 1:,}: {news}"
        reason = self.explanation.reason().sentence if self.explanation else ""
        return f"Step {step:,}. {reason or self.solver.captions[cursor.current[1]]}"
