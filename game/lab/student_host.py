"""The process in which a student's solver runs. It imports nothing heavy, so that it starts at once."""

import contextlib
import gc
import io
import operator
import os
import random
import sys
import threading
import time
import traceback
from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from queue import SimpleQueue
from types import FrameType, FunctionType, ModuleType
from typing import Any, NamedTuple

Point = tuple[int, int]

MOST_SHOWN = 1_200_000  # expansions that are kept for the animation
_MOST_PRINTED = 4000  # characters
_CENSUS_GROWTH = 1.3  # memory is counted again each time that the expansions have grown by this much
_MODULE = "student_solver"
# This thread's own time leaves out waits for the window and other programs. Windows counts it too coarsely to use.
clock = time.perf_counter if sys.platform == "win32" else time.thread_time


class Task(NamedTuple):
    file: str
    source: str
    costs: "array[int]"  # row by row; 0 is a wall
    width: int
    start: Point
    goal: Point
    seed: int


class Reply(NamedTuple):
    route: list[Point] | None = None
    status: str = ""  # "error", "invalid" or "stopped", if it is not an answer to check
    cause: str = ""
    place: tuple[str, int | None] | None = None  # a file and a line
    printed: str = ""
    expansions: "array[int] | None" = None  # y * width + x
    expanded: int = 0
    seconds: float = 0
    entries: int = 0


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if (room := _MOST_PRINTED - self.tell()) > 0:
            super().write(text if len(text) < room else text[:room] + "…")
        return len(text)


def _point(given: Any) -> Point:
    try:
        x, y = given
        return operator.index(x), operator.index(y)
    except (TypeError, ValueError):
        raise TypeError(f"a point is a pair of whole numbers (x, y), not {given!r:.40}") from None


def _entries(roots: Iterable[object], skipped_length: int | None) -> int:
    """Each key of its dictionaries and sets, however many of them hold it, and each item of its lists and queues."""
    keys, items, seen, waiting = set[object](), 0, set[int](), list(roots)
    while waiting:
        thing = waiting.pop()
        if isinstance(thing, int | float | str | type | ModuleType | FunctionType | FrameType | Maze):
            continue
        if id(thing) in seen or (type(thing) is tuple and len(thing) == 2 and type(thing[1]) is int):
            continue
        seen.add(id(thing))
        if isinstance(thing, dict | set | frozenset):
            keys.update(thing)
        elif isinstance(thing, list | deque | array | bytearray) or (type(thing) is tuple and len(thing) > 4):
            items += len(thing) if len(thing) != skipped_length else 0
        elif hasattr(type(thing), "__array_interface__"):
            items += getattr(thing, "size", 0)
        waiting += thing.values() if isinstance(thing, dict) else gc.get_referents(thing)
    return len(keys) + items


class Maze:
    """What `solve` is given: `neighbours`, `cost`, `width` and `height`."""

    def __init__(self, task: Task) -> None:
        self.width, self.height = task.width, len(task.costs) // task.width
        self._costs, self._expansions, self._expanded = task.costs, array("i"), 0
        self._frames: list[FrameType] = []
        self._next_census = self._most_entries = 0
        self._census_seconds = 0.0

    def neighbours(self, point: Point) -> list[Point]:
        """The open tiles to the north, east, south and west. Each call counts as one expansion."""
        x, y = _point(point)
        costs, width = self._costs, self.width
        if not (0 <= x < width and 0 <= y < self.height):
            raise ValueError(f"{x},{y} is outside the {width}x{self.height} maze")
        tile, found = y * width + x, []
        self._expanded += 1
        if self._expanded <= MOST_SHOWN:
            self._expansions.append(tile)
        if self._expanded > self._next_census:
            self._next_census = int(self._expanded * _CENSUS_GROWTH)
            self._frames = [frame for frame, _ in traceback.walk_stack(sys._getframe(1))]
            self._census()
        if y and costs[tile - width]:
            found.append((x, y - 1))
        if x + 1 < width and costs[tile + 1]:
            found.append((x + 1, y))
        if y + 1 < self.height and costs[tile + width]:
            found.append((x, y + 1))
        if x and costs[tile - 1]:
            found.append((x - 1, y))
        return found

    neighbors = neighbours

    def cost(self, point: Point) -> float:
        """Of stepping there: 1 on bare floor, and infinite where there is no floor."""
        x, y = _point(point)
        inside = 0 <= x < self.width and 0 <= y < self.height
        return (inside and self._costs[y * self.width + x]) or float("inf")

    def _census(self, route_length: int | None = None) -> None:
        """Off the clock. A frame keeps its variables after it has returned, so the last count sees them all."""
        started, roots = clock(), list[object]()
        own = [frame for frame in self._frames if frame.f_globals.get("__name__") == _MODULE]
        for frame in own:
            roots += frame.f_locals.values()
        if own:
            roots += [value for name, value in own[0].f_globals.items() if not name.startswith("__")]
        self._most_entries = max(self._most_entries, _entries(roots, route_length) + len(own))  # recursion is a stack
        self._census_seconds += clock() - started


class _Attempt:
    def __init__(self, task: Task) -> None:
        self.task, self.maze, self.printed = task, Maze(task), _Printed()
        self.folder = Path(task.file).parent

    def reply(self, **fields: Any) -> Reply:
        maze = self.maze
        return Reply(printed=self.printed.getvalue(), expansions=maze._expansions[:], expanded=maze._expanded, **fields)

    def place(self, frames: Iterable[tuple[FrameType, int]]) -> tuple[str, int] | None:
        """The first of these that is the student's own: in the file, or in another beside it."""
        places = ((frame.f_code.co_filename, line) for frame, line in frames)
        return next(((file, line) for file, line in places if file != __file__ and self._is_own(file)), None)

    def _is_own(self, file: str | None) -> bool:
        return bool(file) and Path(str(file)).parent == self.folder

    def run(self) -> Reply:
        task, known = self.task, set(sys.modules)
        sys.stdout = sys.stderr = self.printed
        sys.argv = [task.file]
        sys.path.append(str(self.folder))  # last, so that a queue.py beside it hides nothing
        sys.setrecursionlimit(1000 + 2 * len(task.costs))  # enough for a recursive search
        random.seed(task.seed)
        try:
            return self._solve()
        except SyntaxError as error:
            where = error.filename or task.file, error.lineno
            return self.reply(status="error", cause=f"{type(error).__name__}: {error.msg}", place=where)
        except BaseException as error:
            said = traceback.format_exception_only(error)[0].strip()[:300]
            cause = "it called exit() and returned no route" if isinstance(error, SystemExit) else said
            place = self.place(reversed(list(traceback.walk_tb(error.__traceback__))))
            return self.reply(status="error", cause=cause, place=place)
        finally:
            for name in set(sys.modules) - known:  # so that the next run sees an edit to a file beside it
                if self._is_own(getattr(sys.modules[name], "__file__", None)):
                    del sys.modules[name]

    def _solve(self) -> Reply:
        task, maze = self.task, self.maze
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = task.file
        exec(compile(task.source, task.file, "exec", dont_inherit=True), module.__dict__)
        if not callable(solve := getattr(module, "solve", None)):
            return self.reply(status="error", cause="it has no function solve(maze, start, goal)")
        started = clock()
        answer = solve(maze, task.start, task.goal)
        if isinstance(answer, Iterator):
            answer = list(answer)
        seconds = max(clock() - started - maze._census_seconds, 1e-7)
        route, cause = None, ""
        if isinstance(answer, str | dict | set) or not isinstance(answer, Iterable | None):
            cause = f"solve must return a list of points or None, not {type(answer).__name__}"
        elif answer is not None:
            try:
                route = [_point(point) for point in islice(answer, 4 * len(task.costs) + MOST_SHOWN)] or None
                array("i", chain.from_iterable(route or ()))
            except OverflowError:
                route, cause = None, "the route leaves the maze"
            except TypeError as error:
                cause = f"in the route, {error}"
        maze._census(len(route) if route else None)  # the route itself is not counted, for any solver
        status = "invalid" if cause else ""
        return self.reply(route=route, status=status, cause=cause, seconds=seconds, entries=maze._most_entries)


def serve(parent: Any) -> Iterable[None]:
    """Answer each task. Anything else that comes asks where the solver has got to, before the process is killed."""
    for stream in 1, 2:  # what goes round sys.stdout must not land in the middle of our JSON
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    sys.dont_write_bytecode = True
    attempts, solving = SimpleQueue[_Attempt](), threading.get_ident()

    def listen() -> None:
        with contextlib.suppress(EOFError, OSError):
            while isinstance(task := parent.recv(), Task):
                attempts.put(attempt := _Attempt(task))
            place = attempt.place(traceback.walk_stack(sys._current_frames()[solving]))
            parent.send(attempt.reply(status="stopped", place=place))
        os._exit(0)  # also when the parent has gone, or an endless loop would outlive it

    threading.Thread(target=listen, daemon=True).start()
    parent.send(Reply())  # ready
    while True:
        parent.send(attempts.get().run())
