"""A trial of someone else's mouse: the conversation, and the limits that make sure that it ends."""

import signal
import time
from bisect import bisect_left
from collections.abc import Generator, Iterator
from contextlib import ExitStack

from game.mazes.contest import ContestMaze
from game.mouse.faults import NO_FAULTS, Faults, Noise
from game.mouse.log import Log, printable
from game.mouse.marks import Marks
from game.mouse.motion import DEFAULT_MOTION, Motion
from game.mouse.process import MouseProcess, signals_held
from game.mouse.program import Program
from game.mouse.protocol import InvalidCommandError, Protocol
from game.mouse.rows import Status
from game.mouse.trace import Trace
from game.mouse.trial import DEFAULT_LIMITS, Limits, Trial
from game.mouse.wall_map import WallMap

MAX_LINE_BYTES = 2**16
_PATIENT_POLLS = 20
_PARKED_QUESTIONS = 2000
_SPINNING_TURNS = 8
_QUIET_SECONDS = 2
_ACTIONS = ("move", "turn", "ackReset")


class ProgramTrial(Trial):
    """With `watched`, no limit of real time applies, so a mouse may sit at a breakpoint or wait for the Reset button.

    Its drawing is then kept too. With that or `traced`, so are its commands and its whole log.
    It gets the start and goal of mms, unless it asks for the maze's own or there is `marked_goal`.
    """

    def __init__(
        self,
        maze: ContestMaze,
        program: Program,
        motion: Motion = DEFAULT_MOTION,
        limits: Limits = DEFAULT_LIMITS,
        faults: Faults = NO_FAULTS,
        *,
        marked_goal: bool = False,
        watched: bool = False,
        traced: bool = False,
    ) -> None:
        super().__init__(maze if marked_goal else maze.unmarked(), motion, limits)
        self.program, self.faults, self.watched, self.traced = program, faults, watched, watched or traced
        self.known = WallMap(maze.width, maze.height)
        self.log, self.trace, self.marks = Log(whole=self.traced), Trace(), Marks()
        noise = Noise(faults, maze) if faults.sensor_errors else None
        self.protocol = Protocol(self.robot, self.known, self.marks if watched else None, noise, maze)
        self.phase = "Running"
        self._marked = maze
        self._process: MouseProcess | None = None
        self._verdict: tuple[Status, str] | None = None  # why we ended it, if we did
        self._unanswered = ""  # its latest line, if that was invalid
        self._unfinished = b""
        self._step_limit = limits.steps_in(maze)
        self._command_limit = limits.idle_commands + 10 * maze.width * maze.height
        self._idle_commands = self._idle_questions = self._idle_turns = 0  # since it last moved
        self._polls = 0  # how often it has asked `wasReset`: in a row or, if watched, since it last moved
        self._resets_due = sorted(faults.resets, reverse=True)
        self._readings_by_cells: dict[int, int] = {}  # from its first arrival on
        self._began = self._heard = time.monotonic()
        self._idle_since: float | None = None  # None while the mouse is waiting for us
        self._press_reset_if_due(arrived=False)

    @property
    def ignores_markers(self) -> bool:
        return self.maze != self._marked

    @property
    def pid(self) -> int | None:
        """For a debugger to attach to."""
        return self._process.pid if self._process and not self.status else None

    @property
    def waiting(self) -> str:
        """If it has been silent for a while, the likely cause."""
        silence = time.monotonic() - self._heard
        if self.status or self._idle_since is None or silence < _QUIET_SECONDS:
            return ""
        return f"silent for {silence:.0f} s: {self._why_idle()}"

    def press_reset(self) -> None:
        """As in mms, this only makes `wasReset` true. The mouse goes back when it sends `ackReset`."""
        self.protocol.reset_requested = True

    def reach_step(self, step: int) -> None:
        """What it draws and says from now on belongs to this step of a recording."""
        self.marks.step = self.log.step = step

    def stop(self, reason: str = "it was stopped") -> None:
        self._halt("gave-up", reason, cut_short=True)

    def steps(self) -> Generator[None, None, None]:
        if self._verdict:
            return self._end(*self._verdict)
        self._began = self._heard = self._idle_since = time.monotonic()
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
        if self.has_arrived:
            self._find_proof()
            self._plan_routes()
        status, reason = self._outcome(exit_code)
        remarks = (
            reason,
            "it had the start and goal of mms, not the file's (--marked-goal changes that)" * self.ignores_markers,
            "it did not answer the last press of Reset" * self.protocol.reset_requested,
        )
        return self._end(status, "; ".join(filter(None, remarks)))

    def _converse(self, process: MouseProcess) -> Iterator[None]:
        """Unlike mms, this serves all that a mouse sent before it exited, so that no result depends on timing."""
        while not self._verdict and (chunk := process.read()):
            whole, ending, self._unfinished = (self._unfinished + chunk.replace(b"\r", b"")).rpartition(b"\n")
            replies = ""
            if self.traced:
                self._heard = time.monotonic()
                process.catch_up_log()
            for line in whole.decode(errors="replace").split("\n") if ending else ():
                is_action = line.lstrip().startswith(_ACTIONS)
                reply = self._act(line) if is_action else self._answer(line)
                if self._verdict:
                    return
                if reply and is_action and self.watched:
                    self._idle_since = None
                    yield
                    self._idle_since = self._heard = time.monotonic()
                if reply:
                    replies += f"{reply}\n"
            if replies:
                process.write(replies.encode())
            if len(self._unfinished) > MAX_LINE_BYTES:
                self._halt("failed", f"it sent more than {MAX_LINE_BYTES:,} bytes with no end of line")

    def _act(self, line: str) -> str | None:
        """A move, a turn or a reset."""
        robot = self.robot
        driven, arrivals = robot.driven, robot.card.arrivals
        if arrivals >= self.allowance.runs:
            self._halt("gave-up", self._out_of_runs)
            return None
        if robot.cells_driven >= self._step_limit and line.lstrip().startswith("move"):
            self._halt("gave-up", f"still driving at the limit of {self._step_limit:,} steps", cut_short=True)
            return None
        self._note_readings()
        reply = self._serve(line, is_action=True)
        self._polls = 0
        if robot.driven == driven:
            self._idle_turns += 1
        else:
            self._idle_commands = self._idle_questions = self._idle_turns = 0
            self._idle_since = time.monotonic()
            self._press_reset_if_due(arrived=robot.card.arrivals > arrivals)
        if self.watched:
            self._note_proof()
        return reply

    def _answer(self, line: str) -> str | None:
        """Any other line. Many mice finish by asking `wasReset`, or reading their sensors, for ever."""
        reply = self._serve(line, is_action=False)
        if reply is None:
            return None
        self.maze = self.robot.maze
        self._idle_questions += 1
        if line == "wasReset":
            self._polls += 1
            if self.watched:
                self._idle_commands = self._idle_questions = 0
                time.sleep(0.01 * (self._polls > _PATIENT_POLLS))  # waiting must not take a whole core
            elif self._polls > _PATIENT_POLLS and self.has_arrived:
                self._halt("gave-up", "it was left waiting for the Reset button")
        elif not self.watched:
            self._polls = 0
        if self._idle_questions == _PARKED_QUESTIONS and self.robot.cell in self.maze.goal_cells:
            self._halt("gave-up", "it parked in the goal and kept asking questions")
        return reply

    def _serve(self, line: str, *, is_action: bool) -> str | None:
        self._idle_commands += 1
        if self._idle_commands > self._command_limit:
            last = printable(line, 60)
            self._stalled(f"it sent {self._command_limit:,} commands without moving; the last was '{last}'")
            return None
        robot, noise = self.robot, self.protocol.noise
        pose, errors = (robot.u, robot.v, robot.heading), noise and noise.errors
        try:
            reply, note, self._unanswered = self.protocol.serve(line), "", ""
        except InvalidCommandError as error:
            reply, note = None, f"ignored: {error}"
            self._unanswered = f"invalid command '{printable(line, 60)}' ({error})"
            self.log.add(f"[ignored] {self._unanswered}")
        if self.traced:
            note = note or ("crash" if reply == "crash" else "sensor error" if noise and noise.errors != errors else "")
            step = self.log.step + bool(is_action and reply)  # an action belongs to the step that it makes
            if not self.watched:
                self.reach_step(step)
            self.trace.add(step, line, reply, note, pose)
            self.log.after = len(self.trace.entries)
        return reply

    def _press_reset_if_due(self, *, arrived: bool) -> None:
        if arrived and self.faults.reset_in_goal and self.robot.card.arrivals < self.allowance.runs:
            self.press_reset()
        while self._resets_due and self._resets_due[-1] <= self.robot.cells_driven:
            self._resets_due.pop()
            self.press_reset()

    def _note_readings(self) -> None:
        """What it knows as it leaves a place."""
        if self.robot.first_goal is not None:
            self._readings_by_cells[self.robot.cells_driven] = len(self.known.readings)
            if self.watched:
                self._note_proof()

    def _find_proof(self) -> None:
        """By bisection once it is over, since flooding after every reading would keep the mouse waiting."""
        self._note_readings()
        moments, task = list(self._readings_by_cells.items()), (self.maze.start_cell, self.maze.goal_cells)
        if moments and self.known.proven_length(*task) is not None:
            first = bisect_left(
                moments, True, key=lambda at: self.known.as_it_was(at[1]).proven_length(*task) is not None
            )
            self.proven = moments[first][0]

    def _is_overdue(self) -> bool:
        """Asked by the watchdog's thread."""
        now, idle_since, limits = time.monotonic(), self._idle_since, self.limits
        if not self.watched:
            if idle_since is not None and now - idle_since > limits.idle_seconds:
                self._stalled(f"no move for {limits.idle_seconds:g} s: {self._why_idle()}")
            elif now - self._began > limits.total_seconds:
                self._halt("gave-up", f"still running at the limit of {limits.total_seconds:g} s", cut_short=True)
        return self._verdict is not None

    def _stalled(self, reason: str) -> None:
        """A mouse that has solved the maze need do no more."""
        self._halt("gave-up" if self.has_arrived else "failed", reason, cut_short=self._idle_turns > _SPINNING_TURNS)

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

    def _halt(self, status: Status, reason: str, *, cut_short: bool = False) -> None:
        if not self._verdict:
            self._verdict, self._cut_short = (status, reason), cut_short
        if self._process:
            self._process.kill()

    def _outcome(self, exit_code: int) -> tuple[Status, str]:
        status, reason = self._verdict or (("failed", _exit_reason(exit_code)) if exit_code else ("gave-up", ""))
        if status == "failed":
            return status, reason
        if self.has_arrived:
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
