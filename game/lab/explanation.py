"""Why a search takes each step. All of it is read off the real search's trace; nothing is searched again."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.kernels import Ints, kernel
from game.lab.methods import METHODS, Moment
from game.lab.puzzle import Puzzle
from game.lab.trace_cursor import Events, TraceCursor, joins_frontier
from game.mazes.formats.costed import MUD, WATER
from game.nav import Point, trace
from game.nav.searches.guided import HEURISTICS, STRAIGHT, estimate, heuristic_number, rank
from game.nav.searches.request import Options
from game.nav.trace import CONTINUE, JOIN, TRAIL

Longs = NDArray[np.int64]

GROUND_NAMES = {MUD: "mud", WATER: "water"}
_OCTILE, _ZERO = HEURISTICS.index("octile"), HEURISTICS.index("zero")
_COMPASS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}
_BY_VERB: dict[int, Moment] = {trace.BEGIN: "seek", trace.RETREAT: "back", trace.WANDER: "seek", JOIN: "arrive"}


class Reason(NamedTuple):
    moment: Moment
    sentence: str = ""  # with none, the solver's own caption will do


@kernel(cost=1)
def _tree(events: Events, earlier: Ints, tolls: Ints, stride: int) -> tuple[Ints, Longs]:
    """After each event, the tile that its own was reached from, or 0, and the cost of getting there that way."""
    parents, costs = np.zeros(len(events), np.int32), np.zeros(len(events), np.int64)
    current, so_far = 0, 0
    for index, event in enumerate(events):
        tile, before = int(np.int64(event >> 8)), earlier[index]
        walked_onto = before < 0 and current > 0 and (event >> 4 & 15 == TRAIL or event & 15 == JOIN)
        if joins_frontier(event) or walked_onto:
            gap = estimate(_OCTILE, tile % stride - current % stride, tile // stride - current // stride)
            parents[index], costs[index] = current, so_far + gap * (tolls[tile] if len(tolls) else 1)
        elif before >= 0:
            parents[index], costs[index] = parents[before], costs[before]
        if event & 15 != CONTINUE:
            current, so_far = tile, costs[index]
    return parents, costs


@kernel
def _scores(
    tiles: Longs, costs: Longs, stride: int, goal: int, heuristic: int, weight: float, greedy: bool
) -> tuple[Longs, Longs]:
    """Each tile's guess and rank, as the search had them."""
    guesses, ranks = np.empty(len(tiles), np.int64), np.empty(len(tiles), np.int64)
    for index, tile in enumerate(tiles):
        guesses[index] = estimate(heuristic, tile % stride - goal % stride, tile // stride - goal // stride)
        ranks[index] = rank(costs[index], guesses[index], weight, greedy)
    return guesses, ranks


def spell(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def address(point: Point) -> str:
    """In brackets, because it stands among other numbers."""
    return f"({point[0]},{point[1]})"


class Explanation:
    """It follows a fine `cursor`. A tile is known by an event on it: its latest says how the tile now stands."""

    def __init__(self, cursor: TraceCursor, puzzle: Puzzle, solver: str, options: Options) -> None:
        self.cursor, self.puzzle, self.method = cursor, puzzle, METHODS[solver]
        figures, board = self.method.figures, puzzle.board
        self.jumps, self.weight = solver == "jps", options.weight if solver == "astar" else 1.0
        options = Options(options.diagonal) if self.jumps else options  # it has no choice of guess
        self._heuristic = heuristic_number(options) if "h" in figures else _ZERO
        self._weighted = "g" in figures and not self.jumps and board.costs is not None
        self._two_sided = solver == "bidirectional"
        events = cursor.trace.events if figures else cursor.trace.events[:0]
        tolls = board.flat_costs if self._weighted else np.empty(0, np.int32)
        self.parents, self._costs = _tree(events, cursor.earlier, tolls, board.stride)
        verbs = events.astype(np.uint8) & 15
        self._expansions = np.flatnonzero((verbs != CONTINUE) & (verbs != trace.RETREAT) & (verbs != trace.WANDER))
        self._waiting: tuple[int, Longs] | None = None
        self._scored(np.empty(0, np.int64))  # so that the window's thread finds the kernel loaded

    def tiles(self, events: Longs) -> Longs:
        return self.cursor.trace.events[events].astype(np.int64) >> 8

    def point(self, event: int) -> Point:
        return self.cursor.point(self.cursor.trace.events[event] >> 8)

    def way_to(self, point: Point, most: int = 2000) -> Ints:
        """The arrows followed back from a tile, as (x, y) rows."""
        tiles = [self.cursor.tile(point)]
        while len(tiles) < most and (event := self.cursor.latest[tiles[-1]]) >= 0 and self.parents[event]:
            tiles.append(int(self.parents[event]))
        return self.puzzle.board.points(np.array(tiles))

    def _scored(self, events: Longs) -> tuple[Longs, Longs]:
        ranking = self.cursor.tile(self.puzzle.goal), self._heuristic, self.weight, self.method.figures == ("h",)
        return _scores(self.tiles(events), self._costs[events], self.cursor.trace.stride, *ranking)

    def numbers(self, events: Longs, figure: str) -> NDArray[np.float64]:
        """One of the method's figures. The h is with its weight, so that f is always g + h."""
        if figure == "f":
            return self._scored(events)[1] / STRAIGHT
        return (self._scored(events)[0] * self.weight if figure == "h" else self._costs[events]) / STRAIGHT

    def figures(self, event: int) -> dict[str, str]:
        return {name: spell(self.numbers(np.array([event]), name)[0]) for name in self.method.figures}

    def _in_order(self, events: Longs) -> Longs:
        if self.method.frontier == "stack":
            return events[np.argsort(-self._costs[events])]
        return events[np.lexsort((events, *self._scored(events)))] if self.method.is_ranked else np.sort(events)

    @property
    def waiting(self) -> Longs:
        """The queue from its front, or the stack from its top."""
        cursor = self.cursor
        if self._waiting is None or self._waiting[0] != cursor.step:
            if self.method.frontier == "stack":
                held = cursor.marks == TRAIL
            else:
                held = (cursor.marks == trace.ACTIVE) | (cursor.marks == trace.FAR_ACTIVE)
            self._waiting = cursor.step, self._in_order(cursor.latest[np.flatnonzero(held)].astype(np.int64))
        return self._waiting[1]

    @property
    def expanded(self) -> int:
        """So far."""
        return int(np.searchsorted(self._expansions, np.int64(self.cursor.played)))

    @property
    def seeds(self) -> list[Point]:
        """The ends that wait at the front of the queue, which have no event until they are taken."""
        ends = (self.puzzle.start, self.puzzle.goal)[: 1 + self._two_sided]
        return [end for end in ends if not self.cursor.marks[self.cursor.tile(end)]]

    @property
    def scanned(self) -> Longs:
        """The tiles that jump point search has just looked over."""
        events = self.cursor.trace.events[max(0, self.cursor.lead) : self.cursor.played]
        return np.unique(events[events >> 4 & 15 == trace.SCANNED] >> 8).astype(np.int64)

    def reason(self) -> Reason:
        cursor = self.cursor
        if cursor.step == 0:
            return Reason(self.method.lines[0][0])
        event = int(cursor.trace.events[cursor.event])
        if not self.method.figures:
            moment = _BY_VERB.get(event & 15)
            return Reason(moment if moment and moment in dict(self.method.lines) else "take")
        if self.method.frontier == "stack":
            return self._stack_reason(event & 15)
        if joins_frontier(event):
            return self._queued(cursor.event)
        name, figures = address(self.point(cursor.event)), self.figures(cursor.event)
        if event & 15 == JOIN:
            return Reason("arrive", f"The two sides meet at {name}" if self._two_sided else "The goal is next door")
        if event & 15 == trace.WANDER:
            return Reason("seek", f"Scans onward from {name}, over {len(self.scanned):,} tiles, looking for corners")
        if not self.method.is_ranked:
            return Reason("take", f"Takes {name} from the front of the queue")
        if self.point(cursor.event) == self.puzzle.goal:
            return Reason("arrive", "Takes the goal, and so stops")
        return Reason("take", f"Takes {name}: nothing in the queue is below its {_working(figures)}")

    def _stack_reason(self, verb: int) -> Reason:
        index = self.cursor.event
        point = self.point(index)
        if verb == trace.BEGIN:
            return Reason("start", f"Puts the start, {address(point)}, on the stack")
        if verb == trace.RETREAT:
            return Reason(
                "back", f"Nothing is new round {address(self.point(self.cursor.played - 1))}: pops it, and backs up"
            )
        if point == self.puzzle.goal:
            return Reason("arrive", "Pushes the goal: the stack is the route")
        x, y = self.cursor.point(self.parents[index])
        return Reason("take", f"Pushes {address(point)}: the first new tile is {_COMPASS[point[0] - x, point[1] - y]}")

    def _queued(self, index: int) -> Reason:
        point, figures, before = self.point(index), self.figures(index), int(self.cursor.earlier[index])
        if "steps" in figures:
            return Reason(
                "add", f"{address(point)} is new: it joins the back of the queue, at distance {figures['steps']}"
            )
        if "g" not in figures:
            return Reason("add", f"Queues {address(point)} with {_working(figures)}")
        so_far = self._costs[self.cursor.lead] / STRAIGHT
        ground = GROUND_NAMES.get(self.puzzle.cost_at(point)) if self._weighted else None
        step = spell(self._costs[index] / STRAIGHT - so_far) + (f" for {ground}" if ground else "")
        cost = f"g = {spell(so_far)} + {step} = {figures['g']}"
        if before >= 0 and joins_frontier(int(self.cursor.trace.events[before])):
            return Reason("better", f"A cheaper way to {address(point)}: {cost}, down from {self.figures(before)['g']}")
        what = f"Queues jump point {address(point)}" if self.jumps else f"Queues {address(point)}"
        return Reason("add", f"{what}: {cost}" + (", h = {h}, so f = {f}".format(**figures) if "f" in figures else ""))

    def rivals(self) -> Longs:
        """Those that had the same rank as the current tile when it was taken, in their order."""
        cursor, taken = self.cursor, self.cursor.lead
        if not self.method.is_ranked or taken < 0:
            return np.empty(0, np.int64)
        then = np.where(self.waiting > taken, cursor.earlier[self.waiting], self.waiting)
        then = then[then >= 0]
        then = then[cursor.trace.events[then] >> 4 & 15 == trace.ACTIVE]
        return self._in_order(then[self._scored(then)[1] == self._scored(np.array([taken]))[1]])

    def tie(self) -> str:
        """How the current tile won its turn."""
        if not self.method.is_ranked:
            return "Ties go by the compass: neighbours are tried north, east, south, then west."
        if self.cursor.step == 0:
            return ""
        taken, rivals, key = self.cursor.lead, self.rivals(), self.method.figures[-1]
        mine, name = self.figures(taken), address(self.point(taken))
        if not rivals.size:
            return f"No tie: only {name} had {key} = {mine[key]}."
        others = address(self.point(rivals[0])) if rivals.size == 1 else f"{rivals.size:,} others"
        opening = f"*Tie* with {others} at {key} = {mine[key]}."
        own, next_best = self._scored(np.array([taken, rivals[0]]))[0]
        if own < next_best:
            return f"{opening} {name} won by its lower h: {mine['h']} against {self.figures(rivals[0])['h']}."
        if key != "f":
            return f"{opening} {name} had waited longest."
        level = "Their h is equal too, and" if rivals.size == 1 else "Of those with the lowest h,"
        return f"{opening} {level} {name} had waited longest."


def _working(figures: dict[str, str]) -> str:
    return "f = {g} + {h} = {f}".format(**figures) if "f" in figures else " = ".join(*figures.items())
