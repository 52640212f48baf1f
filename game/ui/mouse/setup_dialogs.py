"""The dialogs that change a trial: the motion model, and its limits and faults."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from game.files import InputError
from game.mouse.courses import Course
from game.mouse.faults import NO_FAULTS, parse_resets
from game.mouse.motion import DEFAULT_MOTION, TURNS
from game.mouse.setup import Setup
from game.ui.common.dialogs import Dialog
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.widgets import button, checkbox, columns, slider, text_field
from game.ui.shell.app import App

# field: label, unit, the slider's step, and its number of steps
_FIGURES = {
    "cell_size": ("Cell size", "m", 0.01, 30),
    "acceleration": ("Acceleration", "m/s²", 0.5, 60),
    "top_speed": ("Top speed", "m/s", 0.1, 80),
    "search_speed": ("Search speed", "m/s", 0.05, 50),
    "turn_90": ("90° turn", "m/s", 0.05, 50),
    "turn_45": ("45° turn", "m/s", 0.05, 50),
}


def _number(label: str, text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise InputError(f"{label} must be a number, not '{text}'") from None


def _whole(label: str, text: str, least: int, most: int) -> int:
    if not text.strip().isdecimal() or not least <= int(text) <= most:
        raise InputError(f"{label} must be a whole number from {least:,} to {most:,}, not '{text}'")
    return int(text)


def _draw_foot(canvas: Canvas, room: Rect, app: App, defaults: Action, apply: Action) -> None:
    def finish() -> None:
        app.pop()
        apply()

    first, second, third = columns(Rect(room.left, room.bottom - 38, room.w, 38), 3)
    button(canvas, first, "Defaults", defaults)
    button(canvas, second, "Cancel", app.pop, key="Esc")
    button(canvas, third, "Apply", finish, key="A", selected=True)


class MotionDialog(Dialog):
    help_text = (
        ("Cell size", "is 0.18 m in a classic contest and 0.09 m in a half-size one."),
        ("A half-size maze", "has over 16 cells a side, or half-size in its name or its folder's."),
        ("Acceleration", "is the same for braking. Top speed holds on straights and diagonals alike."),
        ("Search speed", "holds through any cell in which the mouse reads a wall for the first time."),
        (
            "Named turns",
            "go from and to a Straight or a Diagonal, by that angle. Empty one to have it follow the sliders.",
        ),
    )

    def __init__(self, app: App, setup: Setup, course: Course, apply: Callable[[Setup], object]) -> None:
        super().__init__(app)
        self.setup, self.motion, self.course, self.apply = setup, setup.motion, course, apply

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, (640, 610), "Motion model")
        canvas.paragraph(
            "Every run is timed, and the best route planned, with these figures.", room, colour=theme.MUTED
        )
        here = self.motion.in_maze(self.course.maze, half_size=self.course.half_size)
        for row, (field, (label, unit, step, steps)) in enumerate(_FIGURES.items()):
            top, value = room.top + 34 + 40 * row, getattr(here, field)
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
        for name, area in zip(TURNS, columns(Rect(room.left, room.top + 302, room.w, 32), len(TURNS)), strict=True):
            canvas.text(name, (area.left, area.top - 12), theme.LABEL, theme.MUTED)
            own, change = dict(here.turns).get(name), partial(self._type_turn, name)
            text_field(canvas, area, name, f"{own:g}" if own else "", change, placeholder=f"{here.speeds[name]:.3g}")
        box = Rect(room.left, room.top + 346, 220, 28)
        checkbox(canvas, box, "Drive diagonals", self.motion.diagonals, partial(self._set, "diagonals"))
        checkbox(
            canvas,
            Rect(box.right + 20, box.top, 280, box.h),
            "Cell size from the maze",
            self.motion.cell_size is None,
            lambda follows: self._set("cell_size", None if follows else here.cell_size),
        )
        notes = Rect(room.left, room.top + 384, room.w, 76)
        canvas.paragraph("\n".join(here.turn_notes), notes, theme.SMALL, theme.RUST)
        defaults = partial(setattr, self, "motion", DEFAULT_MOTION)
        _draw_foot(canvas, room, self.app, defaults, lambda: self.apply(replace(self.setup, motion=self.motion)))

    def _slide(self, field: str, share: float) -> None:
        _, _, step, steps = _FIGURES[field]
        self._set(field, round(step * (1 + round(share * (steps - 1))), 2))

    def _type(self, field: str, text: str) -> None:
        self._set(field, _number(_FIGURES[field][0], text))

    def _type_turn(self, name: str, text: str) -> None:
        if text.strip():
            self.motion = self.motion.with_turn(name, _number(name, text))
        else:
            self._set("turns", tuple(turn for turn in self.motion.turns if turn[0] != name))

    def _set(self, field: str, value: Any) -> None:
        self.motion = replace(self.motion, **{field: value})


class TrialDialog(Dialog):
    help_text = (
        ("A trial", "ends after so many runs to the goal, or when the maze clock runs out."),
        ("Sensor errors", "turn round that share of the answers about walls. The same seed gives the same errors."),
        ("Scripted resets", "press Reset for you. Nothing happens until the mouse asks wasReset and sends ackReset."),
    )

    def __init__(self, app: App, setup: Setup, apply: Callable[[Setup], object]) -> None:
        super().__init__(app)
        self.setup, self.apply = setup, apply

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, (680, 470), "Trial")
        limits, faults = self.setup.limits, self.setup.faults
        seconds = f"{limits.maze_seconds:g}" if limits.maze_seconds else ""
        errors = f"{100 * faults.sensor_errors:g}" if faults.sensor_errors else ""
        fields: tuple[tuple[str, str, str, Callable[[str], object], str], ...] = (
            ("Runs", str(limits.runs or ""), "5", self._type_runs, "It ends on reaching the goal so often."),
            ("Maze clock", seconds, "600", self._type_clock, "Seconds, under the motion model."),
            ("Sensor errors", errors, "0", self._type_errors, "Per cent of the answers about walls."),
            ("Seed", str(faults.seed), "0", self._type_seed, "Which answers go wrong."),
            ("Press Reset at", faults.reset_words, "never", self._type_resets, "Cells driven, or goal: 20,75,goal"),
        )
        canvas.text("For every mouse", (room.left, room.top + 8), theme.LABEL, theme.MUTED)
        canvas.text("To test how a program recovers", (room.left, room.top + 140), theme.LABEL, theme.MUTED)
        for row, (label, value, usual, change, about) in enumerate(fields):
            area = Rect(room.left + 130, room.top + 26 + 44 * row + 44 * (row > 1), 170, 34)
            canvas.text(label, (room.left, area.centery))
            text_field(canvas, area, label, value, change, max_length=200, placeholder=usual)
            canvas.text(about, (area.right + 14, area.centery), theme.SMALL, theme.MUTED)
        _draw_foot(canvas, room, self.app, self._defaults, lambda: self.apply(self.setup))

    def _limit(self, **changes: Any) -> None:
        self.setup = replace(self.setup, limits=replace(self.setup.limits, **changes))

    def _fault(self, **changes: Any) -> None:
        self.setup = replace(self.setup, faults=replace(self.setup.faults, **changes))

    def _defaults(self) -> None:
        self._limit(runs=None, maze_seconds=None)
        self.setup = replace(self.setup, faults=NO_FAULTS)

    def _type_runs(self, text: str) -> None:
        self._limit(runs=_whole("Runs", text, 1, 1000) if text.strip() else None)

    def _type_clock(self, text: str) -> None:
        self._limit(maze_seconds=_whole("The maze clock", text, 1, 10**6) if text.strip() else None)

    def _type_errors(self, text: str) -> None:
        percent = _number("Sensor errors", text.strip(" %") or "0")
        if not 0 <= percent <= 100:
            raise InputError(f"Sensor errors must be from 0 to 100 per cent, not {percent:g}")
        self._fault(sensor_errors=round(percent / 100, 12))

    def _type_seed(self, text: str) -> None:
        self._fault(seed=_whole("The seed", text.strip() or "0", 0, 10**12))

    def _type_resets(self, text: str) -> None:
        resets, in_goal = parse_resets(text)
        self._fault(resets=resets, reset_in_goal=in_goal)
