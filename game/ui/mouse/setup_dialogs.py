"""The dialogs that change a trial: the motion model, and the program to run."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from game.files import InputError
from game.mouse.courses import Course
from game.mouse.motion import DEFAULT_MOTION, Motion
from game.mouse.program import Program
from game.mouse.setup import Setup
from game.ui.common.dialogs import Dialog
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Draft
from game.ui.kit.widgets import button, checkbox, columns, slider, text_field
from game.ui.mouse.library import typed_path
from game.ui.shell.app import App

_LONGEST = 2000  # characters in a command or a path
# field: label, unit, the slider's step, and its number of steps
_FIGURES = {
    "cell_size": ("Cell size", "m", 0.01, 30),
    "acceleration": ("Acceleration", "m/s²", 0.5, 60),
    "top_speed": ("Top speed", "m/s", 0.1, 80),
    "turn_90": ("90° turn", "m/s", 0.05, 50),
    "turn_45": ("45° turn", "m/s", 0.05, 50),
}


class MotionDialog(Dialog):
    help_text = (
        ("Cell size", "is 0.18 m in a classic contest and 0.09 m in a half-size one."),
        ("A half-size maze", "has over 16 cells a side, or half-size in its name or its folder's."),
        ("Acceleration", "is the same for braking. Top speed holds on straights and diagonals alike."),
        ("The 90° turn", "is the speed round a quarter circle, and between two diagonals."),
        ("The 45° turn", "is the speed where a straight meets a diagonal."),
    )

    def __init__(self, app: App, motion: Motion, course: Course, apply: Callable[[Motion], object]) -> None:
        super().__init__(app)
        self.motion, self.course, self.apply = motion, course, apply

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, (600, 530), "Motion model")
        about = "The speed run is planned for the least time under these figures. It starts and ends at rest."
        canvas.paragraph(about, room, colour=theme.MUTED)
        here = self.motion.in_maze(self.course.maze, half_size=self.course.half_size)
        for row, (field, (label, unit, step, steps)) in enumerate(_FIGURES.items()):
            top, value = room.top + 54 + 42 * row, getattr(here, field)
            canvas.text(label, (room.left, top + 16))
            share = min(1, max(0, (value / step - 1) / (steps - 1)))
            slide = partial(self._slide, field)
            slider(
                canvas,
                Rect(room.left + 120, top + 4, room.w - 264, 24),
                f"{label} slider",
                share,
                slide,
                1 / (steps - 1),
            )
            text_field(canvas, Rect(room.right - 130, top, 84, 32), label, f"{value:g}", partial(self._type, field))
            canvas.text(unit, (room.right - 38, top + 16), theme.SMALL, theme.MUTED)
        box = Rect(room.left, room.top + 266, 220, 28)
        checkbox(canvas, box, "Drive diagonals", self.motion.diagonals, partial(self._set, "diagonals"))
        checkbox(
            canvas,
            Rect(box.right + 20, box.top, 280, box.h),
            "Cell size from the maze",
            self.motion.cell_size is None,
            lambda follows: self._set("cell_size", None if follows else here.cell_size),
        )
        notes = Rect(room.left, room.top + 304, room.w, 72)
        canvas.paragraph("\n".join(here.turn_notes), notes, theme.SMALL, theme.RUST)
        defaults, cancel, done = columns(Rect(room.left, room.bottom - 38, room.w, 38), 3)
        button(canvas, defaults, "Defaults", partial(setattr, self, "motion", DEFAULT_MOTION))
        button(canvas, cancel, "Cancel", self.app.pop, key="Esc")
        button(canvas, done, "Apply", self._apply, selected=True)

    def _slide(self, field: str, share: float) -> None:
        _, _, step, steps = _FIGURES[field]
        self._set(field, round(step * (1 + round(share * (steps - 1))), 2))

    def _type(self, field: str, text: str) -> None:
        try:
            value = float(text.replace(",", "."))
        except ValueError:
            raise InputError(f"{_FIGURES[field][0]} must be a number, not '{text}'") from None
        self._set(field, value)

    def _set(self, field: str, value: Any) -> None:
        self.motion = replace(self.motion, **{field: value})

    def _apply(self) -> None:
        self.app.pop()
        self.apply(self.motion)


class ProgramDialog(Dialog):
    help_text = (
        ("The command", "runs with no shell. Put quotes round a word that has spaces in it."),
        ("The program", "writes commands such as wallFront and moveForward to stdout, and reads the replies."),
        ("To write one,", "start from what watershed mouse --example prints."),
    )

    def __init__(self, app: App, setup: Setup, last: Program | None, run: Callable[[Setup], object]) -> None:
        super().__init__(app)
        self.setup, self.run = setup, run
        self.command, self.folder = (str(last), str(last.directory or "")) if last else ("", "")
        self.controls.focus = "run" if last else "Command"
        if not last:
            self.controls.draft = Draft("Command", "", self._enter_command, _LONGEST)

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, (720, 400), "Your own mouse")
        about = "Any program written for mms runs unchanged. Give its command, such as python mouse.py"
        canvas.paragraph(about, room, colour=theme.MUTED)
        fields: tuple[tuple[str, str, Callable[[str], object], str], ...] = (
            ("Command", self.command, self._enter_command, "python mouse.py"),
            ("Folder", self.folder, partial(setattr, self, "folder"), "Where to run it; optional"),
        )
        for row, (label, value, change, hint) in enumerate(fields):
            area = Rect(room.left, room.top + 62 + 70 * row, room.w, 36)
            canvas.text(label, (area.left, area.top - 12), theme.LABEL, theme.MUTED)
            text_field(canvas, area, label, value, change, max_length=_LONGEST, placeholder=hint)
        label = "Score it on the file's S and G, not the corner and centre of mms"
        checkbox(canvas, Rect(room.left, room.top + 190, room.w, 28), label, self.setup.marked_goal, self._mark_goal)
        example, cancel, run = columns(Rect(room.left, room.bottom - 38, room.w, 38), 3)
        button(canvas, example, "Try our example", lambda: self._start(Program.example()))
        button(canvas, cancel, "Cancel", self.app.pop, key="Esc")
        button(canvas, run, "Run", self._run_typed, selected=True, name="run")

    def _enter_command(self, command: str) -> None:
        self.command, self.controls.focus = command, "run"

    def _mark_goal(self, marked: bool) -> None:
        self.setup = replace(self.setup, marked_goal=marked)

    def _run_typed(self) -> None:
        self._start(Program.parse(self.command, typed_path(self.folder) if self.folder.strip() else None))

    def _start(self, program: Program) -> None:
        self.app.pop()
        self.run(replace(self.setup, mouse=program))
