"""The mms protocol: one line from a mouse in, its reply out."""

import re
from collections.abc import Callable
from functools import partial

from game.files import unknown
from game.mazes.contest import Cell, ContestMaze, neighbour
from game.mouse.faults import Noise
from game.mouse.marks import Layer, Marks
from game.mouse.robot import HEADINGS, Robot
from game.mouse.wall_map import WallMap

COLOURS = "kbacgorwyBCAGORVY"
TEXT_LENGTH = 10
_REMEMBERED_LINES, _REMEMBERED_LENGTH = 50_000, 40

_SENSORS = ("Front", "FrontRight", "Right", "BackRight", "Back", "BackLeft", "Left", "FrontLeft")  # by eighths
_TURNS = {"Right": 2, "Right90": 2, "Right45": 1, "Left": -2, "Left90": -2, "Left45": -1}
_INTEGER = re.compile(r"\s*[-+]?[0-9]{1,30}\s*")
_UNPRINTABLE = re.compile("[^ -~]")

Handler = Callable[..., str | None]


class InvalidCommandError(Exception):
    """mms logs such a line and sends no reply."""


def _integer(field: str) -> int | None:
    """A 32-bit integer, which is all that mms reads."""
    value = int(field) if _INTEGER.fullmatch(field) else None
    return value if value is not None and -(2**31) <= value < 2**31 else None


def _draw_nothing() -> None:
    """With nobody watching."""


class Protocol:
    """Serves one mouse. `known` collects every side that its sensors and wheels have truly settled.

    A mouse that asks for its start or goal, before that would move it, is given those of `marked`.
    """

    def __init__(
        self,
        robot: Robot,
        known: WallMap,
        marks: Marks | None = None,
        noise: Noise | None = None,
        marked: ContestMaze | None = None,
    ) -> None:
        self.robot, self.known, self.marks, self.noise = robot, known, marks, noise
        self.reset_requested = False
        self._marked = marked or robot.maze
        self._hopeful, self._certain = known.hopeful.data, known.certain.data  # quicker than numpy for one item
        self._parsed: dict[str, Handler] = {}  # a mouse says the same few things over and over
        # name: (handler, fewest arguments, most)
        self._commands: dict[str, tuple[Handler, int, int]] = {
            "mazeWidth": (lambda: str(known.width), 0, 0),
            "mazeHeight": (lambda: str(known.height), 0, 0),
            **{f"wall{name}": (partial(self._sense, angle), 0, 1) for angle, name in enumerate(_SENSORS)},
            "moveForward": (partial(self._move, 2), 0, 1),
            "moveForwardHalf": (partial(self._move, 1), 0, 1),
            **{f"turn{name}": (partial(self._turn, angle), 0, 0) for name, angle in _TURNS.items()},
            "wasReset": (lambda: "true" if self.reset_requested else "false", 0, 0),
            "ackReset": (self._reset, 0, 0),
            "getStat": (self._statistic, 1, 1),
            "setWall": (partial(self._mark_wall, "wall"), 3, 3),
            "clearWall": (partial(self._mark_wall, ""), 3, 3),
            "setColor": (self._colour, 3, 3),
            "clearColor": (partial(self._mark, "colour", ""), 2, 2),
            "clearAllColor": (partial(self._clear, "colour"), 0, 0),
            "setText": (self._text, 3, 3),
            "clearText": (partial(self._mark, "text", ""), 2, 2),
            "clearAllText": (partial(self._clear, "text"), 0, 0),
            # Ours. mms leaves them unanswered.
            "startCell": (lambda: "{} {}".format(*self._course().start_cell), 0, 0),
            "goalCells": (lambda: " ".join(f"{x} {y}" for x, y in self._course().goal_cells), 0, 0),
        }
        self._numbers = {str(number): number for number in range(max(known.width, known.height))}

    def serve(self, line: str) -> str | None:
        """The reply, or None for a drawing command."""
        if action := self._parsed.get(line):
            return action()
        action = self._parse(line)
        reply = action()
        if len(self._parsed) < _REMEMBERED_LINES and len(line) <= _REMEMBERED_LENGTH:
            self._parsed[line] = action if reply or self.marks else _draw_nothing
        return reply

    def _parse(self, line: str) -> Handler:
        fields = line.split(" ", 3) if line.startswith("setText ") else [*filter(None, line.split(" "))]
        if not fields:
            raise InvalidCommandError("the line is empty")
        name, *arguments = fields
        if name not in self._commands:
            raise InvalidCommandError(self._misspelt(name))
        handler, fewest, most = self._commands[name]
        if not fewest <= len(arguments) <= most:
            raise InvalidCommandError(f"{name} takes {'at most ' * (fewest < most)}{most} argument{'s' * (most != 1)}")
        if line[0] == " " and name.startswith(("set", "clear")):
            raise InvalidCommandError("a drawing command cannot begin with a space")
        return partial(handler, *arguments)

    def _course(self) -> ContestMaze:
        robot, marked = self.robot, self._marked
        if not robot.driven and (marked.start_cell == robot.maze.start_cell or not self.known.readings):
            robot.place_in(marked)
        return robot.maze

    def _misspelt(self, name: str) -> str:
        meant = next((known for known in self._commands if known.lower() == name.strip().lower()), None)
        return f"did you mean '{meant}'?" if meant else "no such command; debugging output belongs on stderr"

    def _sense(self, angle: int, field: str | None = None) -> str:
        robot, reach = self.robot, 1 if field is None else max(1, _integer(field) or 0)
        free = robot.clearance(angle, reach)
        blocked = free < reach
        if self.noise and self.noise.strikes():
            return "false" if blocked else "true"
        if reach > 1 or self._side(angle, 1):
            readings = len(self.known.readings)
            if not blocked or not self._sides_along(angle, free):  # with an unseen side before it, it could be either
                self._learn(angle, free, blocked=blocked)
            robot.stopwatch.here.searched |= len(self.known.readings) > readings
        return "true" if blocked else "false"

    def _move(self, half_steps_each: int, field: str = "1") -> str:
        half_steps = half_steps_each * (_integer(field) or 0)
        free = self.robot.clearance(0, half_steps)
        if free == half_steps or not self._sides_along(0, free):
            self._learn(0, free, blocked=free < half_steps)
        return "ack" if self.robot.forward(half_steps) else "crash"

    def _side(self, angle: int, half_steps: int) -> tuple[Cell, int] | None:
        """The unchecked side that lies so far away, if it is one."""
        du, dv = HEADINGS[(self.robot.heading + angle) % 8]
        u, v = self.robot.u + du * half_steps, self.robot.v + dv * half_steps
        tile = v * self.known.stride + u
        if self._hopeful[tile] == self._certain[tile]:
            return None
        return (u // 2, v // 2), 2 if u % 2 else 3

    def _sides_along(self, angle: int, free: int) -> list[tuple[Cell, int]]:
        return [side for distance in range(1, free + 1) if (side := self._side(angle, distance))]

    def _learn(self, angle: int, free: int, *, blocked: bool) -> None:
        for side in self._sides_along(angle, free):
            self.known.record(*side, wall=False)
        if blocked and (last := self._side(angle, free + 1)):
            self.known.record(*last, wall=True)

    def _turn(self, angle: int) -> str:
        self.robot.turn(angle)
        return "ack"

    def _reset(self) -> str:
        self.reset_requested = False
        self.robot.reset()
        return "ack"

    def _statistic(self, name: str) -> str:
        statistics = self.robot.card.statistics()
        if name not in statistics:
            raise InvalidCommandError(unknown("statistic", name[:40], statistics))
        return f"{statistics[name]:.6g}" if name.endswith(("score", "effective-distance")) else str(statistics[name])

    def _cell(self, x: str, y: str) -> Cell | None:
        """None outside the maze."""
        column = self._numbers[x] if x in self._numbers else _integer(x)
        row = self._numbers[y] if y in self._numbers else _integer(y)
        if column is None or row is None:
            raise InvalidCommandError("x and y must be whole numbers")
        return (column, row) if 0 <= column < self.known.width and 0 <= row < self.known.height else None

    def _mark(self, layer: Layer, value: str, x: str, y: str) -> None:
        if (cell := self._cell(x, y)) and self.marks:
            self.marks.put(layer, cell, value)

    def _clear(self, layer: Layer) -> None:
        if self.marks:
            self.marks.clear(layer)

    def _colour(self, x: str, y: str, letter: str) -> None:
        if len(letter) != 1 or letter not in COLOURS:
            raise InvalidCommandError(f"a colour is one of the letters {COLOURS}")
        self._mark("colour", letter, x, y)

    def _text(self, x: str, y: str, text: str) -> None:
        self._mark("text", _UNPRINTABLE.sub("?", text[:TEXT_LENGTH]), x, y)

    def _mark_wall(self, value: str, x: str, y: str, letter: str) -> None:
        if letter not in ("n", "e", "s", "w"):
            raise InvalidCommandError("a wall is n, e, s or w")
        if (cell := self._cell(x, y)) and self.marks:
            direction = "nesw".index(letter)
            owner = cell if direction < 2 else neighbour(cell, direction)  # so that both cells name one wall
            self.marks.put("east wall" if direction % 2 else "north wall", owner, value)
