"""A trial of someone else's mouse: the conversation, and the limits that make sure that it ends."""

import signal
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack

from game.mazes.contest import ContestMaze
from game.mouse.log import Log, printable
from game.mouse.marks import Marks
from game.mouse.motion import DEFAULT_MOTION, Motion
from game.mouse.process import MouseProcess, signals_held
from game.mouse.program import Program
from game.mouse.protocol import InvalidCommandError, Protocol
from game.mouse.trial import DEFAULT_LIMITS, Limits, Status, Trial
from game.mouse.wall_map import WallMap

MAX_LINE_BYTES = 2**16
_PATIENT_POLLS = 20
_ACTIONS = ("move", "turn", "ackReset")


class ProgramTrial(Trial):
    """With `watched`, drawings are kept, there is no total time limit, and the mouse may wait for the Reset button.

    The protocol cannot tell a mouse where the goal is, so it gets the start and goal of mms unless `marked_goal`.
    """

    def __init__(
        self,
        maze: ContestMaze,
        program: Program,
        motion: Motion = DEFAULT_MOTION,
        limits: Limits = DEFAULT_LIMITS,
        *,
        marked_goal: bool = False,
        watched: bool = False,
    ) -> None:
        super().__init__(maze if marked_goal else maze.unmarked(), motion, limits)
        self.program, self.watched = program, watched
        self.ignores_markers = self.maze != maze
        self.known = WallMap(maze.width, maze.height)
        self.log = Log()
        self.marks = Marks()
        self.protocol = Protocol(self.robot, self.known, self.marks if watched else None)
        self.phase = "Running"
        self._process: MouseProcess | None = None
        self._verdict: tuple[Status, str] | None = None  # why we ended it, if we did
        self._unanswered = ""  # its latest line, if that was invalid
        self._unfinished = b""
        self._idle_commands = 0
        self._polls = 0  # how often in a row it has asked `wasReset`
        self._began = time.monotonic()
        self._idle_since: float | None = None  # None while the mouse is waiting for us

    def stop(self, reason: str = "it was stopped") -> None:
        self._halt("gave-up", reason)

    def steps(self) -> Generator[None, None, None]:
        self._began = self._idle_since = time.monotonic()
        with ExitStack() as cleanup:
            try:
                with signals_held():
                    self._process = process = MouseProcess(self.program, self.log, self._is_overdue)
                    cleanup.callback(process.close)
            except (OSError, ValueError) as error:
                cause = getattr(error, "strerror", None) or error
                return self._end("failed", f"cannot start {printable(str(self.program))}: {cause}")
            yield from self._converse(process)
            exit_code = process.wait()
        self._note_proof()
        self._plan_routes()
        status, reason = self._outcome(exit_code)
        moved = "it had the start and goal of mms, not the file's (--marked-goal changes that)" * self.ignores_markers
        return self._end(status, "; ".join(filter(None, (reason, moved))))

    def _converse(self, process: MouseProcess) -> Iterator[None]:
        robot, step_limit = self.robot, self.limits.steps_in(self.maze)
        for line in self._lines(process):
            driven, readings = robot.driven, len(self.known.readings)
            if robot.cells_driven >= step_limit and line.lstrip().startswith("move"):
                return self._halt("gave-up", f"still driving at the limit of {step_limit:,} steps")
            reply = self._serve(line)
            if robot.driven != driven or (self.watched and line == "wasReset"):
                self._idle_commands, self._idle_since = 0, time.monotonic()
            if robot.driven != driven or len(self.known.readings) != readings:
                self._note_proof()
            if reply is None:
                continue
            self._polls = self._polls + 1 if line == "wasReset" else 0
            if self._polls > _PATIENT_POLLS:
                self._wait_for_button()
            if self.watched and line.lstrip().startswith(_ACTIONS):
                self._idle_since = None  # the time that the viewer takes to catch up is not the mouse's
                yield
                self._idle_since = time.monotonic()
            process.write(f"{reply}\n".encode())
        return None

    def _lines(self, process: MouseProcess) -> Iterator[str]:
        limit = self.limits.idle_commands + 10 * self.maze.width * self.maze.height
        while not self._verdict and (chunk := process.read()):
            *lines, self._unfinished = (self._unfinished + chunk.replace(b"\r", b"")).split(b"\n")
            for line in lines:
                self._idle_commands += 1
                if self._idle_commands > limit:
                    last = printable(line.decode(errors="replace"), 60)
                    self._halt("failed", f"it sent {limit:,} commands without moving; the last was '{last}'")
                if self._verdict:
                    return
                yield line.decode(errors="replace")
            if len(self._unfinished) > MAX_LINE_BYTES:
                self._halt("failed", f"it sent more than {MAX_LINE_BYTES:,} bytes with no end of line")

    def _serve(self, line: str) -> str | None:
        try:
            reply = self.protocol.serve(line)
        except InvalidCommandError as error:
            self._unanswered = f"invalid command '{printable(line, 60)}' ({error})"
            self.log.add(f"[ignored] {self._unanswered}")
            return None
        self._unanswered = ""
        return reply

    def _wait_for_button(self) -> None:
        """Many mice finish by asking `wasReset` for ever."""
        if self.watched:
            time.sleep(0.01)  # which must not take a whole core
        elif self.robot.first_goal is not None:
            self._halt("gave-up", "it was left waiting for the Reset button")

    def _is_overdue(self) -> bool:
        """Asked by the watchdog's thread."""
        now, idle_since, limits = time.monotonic(), self._idle_since, self.limits
        if idle_since is not None and now - idle_since > limits.idle_seconds:
            self._halt("failed", f"no move for {limits.idle_seconds:g} s: {self._why_idle()}")
        elif not self.watched and now - self._began > limits.total_seconds:
            self._halt("gave-up", f"still running at the limit of {limits.total_seconds:g} s")
        return self._verdict is not None

    def _why_idle(self) -> str:
        if self._process and self._process.writing:
            return "it sends commands but does not read the replies"
        if self._unanswered:
            return f"it may be waiting for a reply to the {self._unanswered}"
        if self._unfinished:
            return f"'{printable(self._unfinished.decode(errors='replace'), 60)}' has no end of line"
        if self._idle_commands or self.robot.driven:
            return "it has stalled without exiting"
        return "it sent nothing; does it flush its output after each command?"

    def _halt(self, status: Status, reason: str) -> None:
        self._verdict = self._verdict or (status, reason)
        if self._process:
            self._process.kill()

    def _outcome(self, exit_code: int) -> tuple[Status, str]:
        status, reason = self._verdict or (("failed", _exit_reason(exit_code)) if exit_code else ("gave-up", ""))
        if status == "failed":
            return status, reason
        if self.robot.first_goal is not None:
            return "solved", reason
        if self.known.distance(self.maze.start_cell, self.maze.goal_cells) is None:
            return "no-path", reason or "walls cut the start off from the goal"
        return status, reason or "it exited without reaching the goal"


def _exit_reason(code: int) -> str:
    if -code in signal.valid_signals():
        return f"it crashed: {signal.strsignal(-code)}"
    if code >> 28 == 0xC:  # Windows ends a crashed process with the exception's number
        return f"it crashed: exception 0x{code:X}"
    return f"it exited with code {code}"
