"""A student's solver: a file that runs in a process of its own, so that nothing that it does can stop the lab."""

import multiprocessing
import re
import threading
import time
from array import array
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import psutil

from game.background import Child
from game.files import Document, InputError, printable
from game.lab.judging import Fault, time_limit
from game.lab.student_host import Reply, Task, serve
from game.nav.searches.request import SearchRequest, SearchResult, memory_for
from game.nav.trace import ACTIVE, ADVANCE, CONTINUE, DONE, Trace

MOST_BYTES = 10**9
_GLANCE, _LAST_WORDS = 0.02, 0.3  # seconds
_SHOWN_OF_A_RUNAWAY = 20_000  # expansions; the rest would be more of the same


class Attempt(NamedTuple):
    result: SearchResult
    seconds: float
    fault: Fault | None = None
    printed: str = ""


class _Host:
    def __init__(self) -> None:
        self.line, theirs = multiprocessing.Pipe()
        with theirs:
            self.child: Child[None] = Child(partial(serve, theirs))
        self.line.recv()  # it has started, which is no part of a solver's time

    def close(self) -> None:
        self.child.close()
        self.line.close()


class Student:
    """The file is read again for every run, so an edit needs no reloading."""

    _turn = threading.Lock()
    _host: _Host | None = None  # one serves a file for as long as it behaves, since starting takes a tenth of a second
    _served: "Student | None" = None

    def __init__(self, file: Path, seconds: float | None = None) -> None:
        self.file, self.seconds = file, seconds
        self._last: tuple[object, Reply] | None = None

    def attempt(self, request: SearchRequest) -> Attempt:
        reply, fault = self._reply(request), None
        self._last = _question(request), reply
        if reply.status:
            file, line = reply.place or (str(self.file), None)
            status: Any = reply.status
            at = self.file.with_name(Path(file).name)
            fault = Fault(
                status, _inert(reply.cause) + ("" if at == self.file else f", for {self.file.name}"), at, line
            )
        path = np.array(reply.route, np.int32) if reply.route else None
        result = SearchResult(path, reply.expanded, memory_for(reply.entries))
        return Attempt(result, reply.seconds, fault, _inert(reply.printed))

    def search(self, request: SearchRequest) -> SearchResult:
        return self.attempt(request).result

    def trace(self, request: SearchRequest) -> Trace:
        """Of the run that was just measured, since a second one might not do the same."""
        board, last = request.board, self._last
        reply = last[1] if last and last[0] == _question(request) else self._reply(request)
        asked = np.array(reply.expansions or (), np.int64)
        asked = asked[:_SHOWN_OF_A_RUNAWAY] if reply.status == "timeout" else asked
        rows, columns = np.divmod(asked, board.width)
        tiles: Any = np.add.outer((rows + 1) * board.stride + columns + 1, (0, *board.steps))
        shown = np.zeros(tiles.size, np.bool_)  # a neighbour joins the frontier when it is first seen
        shown[np.unique(tiles, return_index=True)[1]] = True
        shown[:: tiles.shape[1]] = True
        events = tiles << 8 | (DONE << 4 | ADVANCE, *[ACTIVE << 4 | CONTINUE] * 4)
        return Trace(events[shown.reshape(tiles.shape) & (board.cells[tiles] > 0)].astype(np.uint32), board.stride)

    def _reply(self, request: SearchRequest) -> Reply:
        board = request.board
        try:
            source = Document.read(self.file).text
        except InputError as error:
            return Reply(status="error", cause=error.cause, place=(str(self.file), error.line))
        costs = array("i", (board.unpad(board.flat_costs) * board.passable).astype(np.intc).tobytes())
        ends = board.point(request.start), board.point(request.goal)
        task = Task(str(self.file.absolute()), source, costs, board.width, *ends, request.options.seed)
        with Student._turn:
            if Student._served is not self:  # what one student's file did to Python must not trouble the next
                dismiss()
            try:
                Student._served, Student._host = self, (host := Student._host or _Host())
                return _converse(host, task, self.seconds or time_limit(board), request.on_generation)
            except (EOFError, OSError):
                dismiss()
                return Reply(status="error", cause="it ended Python itself, and returned no route")
            except BaseException:  # cancelled
                dismiss()
                raise


def dismiss() -> None:
    """End the process, if there is one."""
    host, Student._host = Student._host, None
    if host:
        host.close()


def _inert(text: str) -> str:
    """Without codes that a terminal would obey, or a class's table could be wiped by one solver's colours."""
    return printable(re.sub(r"\x1b\[[\d;]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text))


def _question(request: SearchRequest) -> object:
    return request.board, request.start, request.goal, request.options.seed


def _converse(host: _Host, task: Task, seconds: float, pulse: Callable[[], object] | None) -> Reply:
    host.line.send(task)
    process, deadline = psutil.Process(host.child.pid), time.monotonic() + seconds
    while True:
        if host.line.poll(_GLANCE):
            reply: Reply = host.line.recv()
            return reply
        if pulse:
            pulse()
        with suppress(psutil.Error):  # it has died, as the next poll will find
            if process.memory_info().rss > MOST_BYTES:
                return _stop(host, "error", f"it was stopped for using over {MOST_BYTES // 10**9} GB of memory")
        if time.monotonic() > deadline:
            return _stop(host, "timeout", f"it was still running after {seconds:g} s; is there an endless loop?")


def _stop(host: _Host, status: str, cause: str) -> Reply:
    host.line.send(None)
    reply: Reply = host.line.recv() if host.line.poll(_LAST_WORDS) else Reply()
    dismiss()
    return reply._replace(status=status, cause=cause, route=None)
